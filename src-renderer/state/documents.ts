import { useEffect } from "react";
import { create } from "zustand";
import { Signal } from "../../engine/core/signal.ts";
import type { Plain } from "../../engine/core/values.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import { entityFormatOf, formatOf } from "../../engine/document/format-of.ts";
import { objectFormat, WHOLE } from "../../engine/document/formats.ts";
import { SETTINGS_PATH } from "../../engine/settings.ts";
import { readDocument } from "./api.ts";
import { catalog, hideUnsaved, libraryChanged, showUnsaved, useAssets } from "./assets.ts";
import { refuseCycle, withFreshRefs } from "./finish-record.ts";
import { forgetEditsOf } from "./history.ts";
import { reportFailure } from "./messages.ts";
import type { FileVersion, OpenDocument } from "./open-document.ts";
import { RecordDocument } from "./record-document.ts";
import { TextDocument } from "./text-document.ts";

/** `open` is replaced whenever any document changes, so a selector that reads a document stays current. */
export const useDocuments = create<{ open: readonly OpenDocument[] }>(() => ({ open: [] }));
export const documentChanged = new Signal<[OpenDocument]>();

const opening = new Map<string, Promise<OpenDocument>>();

/** `file` stands in for one that is not on disk. */
function open<Document extends OpenDocument>(
  path: string,
  file: FileVersion | undefined,
  make: (file: FileVersion) => Document,
): Promise<Document> {
  const read = async (): Promise<Document> => {
    const document = make(file ?? (await readDocument(path)));
    document.assetId = catalog.find(path)?.id;
    document.changed.on(() => {
      useDocuments.setState(({ open }) => ({ open: [...open] }));
      if (useDocuments.getState().open.includes(document)) documentChanged.emit(document);
    });
    useDocuments.setState(({ open }) => ({ open: [...open, document] }));
    return document;
  };
  const known = opening.get(path) ?? read();
  opening.set(path, known);
  known.catch(() => opening.delete(path));
  return known as Promise<Document>;
}

export function openText(path: string, standIn?: FileVersion): Promise<TextDocument> {
  return open(path, standIn, (file) => new TextDocument(path, file));
}

/** A scene or prefab. */
export function openEntities(path: string, standIn?: FileVersion): Promise<RecordDocument<EntityRecord>> {
  return open(path, standIn, (file) => {
    const document: RecordDocument<EntityRecord> = new RecordDocument(
      path,
      file,
      entityFormatOf(path),
      (record, before) => {
        refuseCycle(document.path, record, before);
        return withFreshRefs(record);
      },
    );
    return document;
  });
}

/** A file that is one object: a material, a program, a `.meta`, or the project settings. */
export function openObject(path: string, standIn?: FileVersion): Promise<RecordDocument<Plain>> {
  return open(path, standIn, (file) => new RecordDocument(path, file, objectFormat, withFreshRefs));
}

/** Whichever of those two its name says. */
export function openRecords(path: string, standIn?: FileVersion): Promise<OpenDocument> {
  return (formatOf(path).hasEntities ? openEntities : openObject)(path, standIn);
}

/** If it is open. */
export function documentAt(path: string | undefined): OpenDocument | undefined {
  return useDocuments.getState().open.find((document) => document.path === path);
}

/** What `diorama.json` holds, unsaved changes included. */
export function projectSettings(): Plain {
  return (documentAt(SETTINGS_PATH) as RecordDocument<Plain> | undefined)?.records.get(WHOLE) ?? {};
}

export function isEntityDocument(document: unknown): document is RecordDocument<EntityRecord> {
  return document instanceof RecordDocument && document.format.hasEntities === true;
}

/** Opens an object file for a component, and renders again when it changes. */
export function useObjectDocument(
  path: string | undefined,
): { document: RecordDocument<Plain>; values: Plain } | undefined {
  useEffect(() => {
    if (path) openObject(path);
  }, [path]);
  const document = useDocuments(() => documentAt(path)) as RecordDocument<Plain>;
  const values = useDocuments(() => document?.records?.get(WHOLE));
  return values && { document, values };
}

/** Lets go of a document that has no unsaved changes. Its undo steps go too. */
export function releaseDocument(document: OpenDocument): void {
  opening.delete(document.path);
  if (document instanceof RecordDocument) forgetEditsOf(document);
  useDocuments.setState(({ open }) => ({ open: open.filter((other) => other !== document) }));
  if (document.assetId) hideUnsaved(document.assetId);
}

export function hasUnsavedWork(): boolean {
  return useDocuments.getState().open.some((document) => document.isDirty);
}

/** Saves all that can be saved, then throws the first failure. */
export async function saveAll(): Promise<void> {
  const results = await Promise.allSettled(useDocuments.getState().open.map((document) => document.save()));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

documentChanged.on((document) => {
  const entry = catalog.find(document.path);
  if (!entry || !(document instanceof RecordDocument)) return;
  const { records } = document;
  if (["material", "fighter"].includes(entry.kind) && entry.data !== records.get(WHOLE))
    showUnsaved(entry.id, records.get(WHOLE));
  if (entry.kind === "prefab") showUnsaved(entry.id, { entities: Object.fromEntries(records) });
});

/** The library does not list `diorama.json` or `.meta` files, so these are read again whenever they may have changed. */
export function reloadUnlistedDocuments(changed: readonly { path: string }[] = []): void {
  const paths = new Set([SETTINGS_PATH, ...changed.map(({ path }) => `${path}.meta`)]);
  for (const document of useDocuments.getState().open) {
    // If it is gone or damaged, saving says so.
    if (paths.has(document.path)) document.reload().catch(() => undefined);
  }
}

libraryChanged.on(({ files }) => {
  const listed = useAssets.getState().files;
  for (const document of useDocuments.getState().open) {
    const isInPlace = listed.get(document.path)?.id === document.assetId;
    const moved = isInPlace ? undefined : files.find(({ id }) => id === document.assetId);
    if (moved) {
      opening.delete(document.path);
      opening.set(moved.path, Promise.resolve(document));
      document.moveTo(moved.path);
    }
    const file = files.find(({ path }) => path === document.path);
    if (!file) continue;
    document.assetId = file.id || document.assetId;
    document.reload(file.hash).catch(reportFailure);
  }
  reloadUnlistedDocuments(files);
});
