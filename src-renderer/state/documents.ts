import { useEffect, useState } from "react";
import { create } from "zustand";
import { Signal } from "../../engine/core/signal.ts";
import type { Plain } from "../../engine/core/values.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import { entityFormat, objectFormat, WHOLE } from "../../engine/document/formats.ts";
import { api } from "./api.ts";
import { catalog, libraryChanged, showUnsaved } from "./assets.ts";
import { reportFailure } from "./messages.ts";
import { type FileVersion, inOrder, type OpenDocument } from "./open-document.ts";
import { RecordDocument } from "./record-document.ts";
import { TextDocument } from "./text-document.ts";

/** `open` is replaced whenever any document changes, so a selector that reads a document stays current. */
export const useDocuments = create<{ open: readonly OpenDocument[] }>(() => ({ open: [] }));
export const documentChanged = new Signal<[OpenDocument]>();

const opening = new Map<string, Promise<OpenDocument>>();
const assetIds = new Map<OpenDocument, string | undefined>();

function open<Document extends OpenDocument>(path: string, make: (file: FileVersion) => Document): Promise<Document> {
  const read = async (): Promise<Document> => {
    const document = make(await api.readDocument({ path }));
    // An earlier page may have left unsaved work there that this one does not show.
    await inOrder(() => api.updateOverlay({ path }));
    assetIds.set(document, catalog.find(path)?.id);
    document.changed.on(() => {
      useDocuments.setState(({ open }) => ({ open: [...open] }));
      documentChanged.emit(document);
    });
    useDocuments.setState(({ open }) => ({ open: [...open, document] }));
    return document;
  };
  const known = opening.get(path) ?? read();
  opening.set(path, known);
  known.catch(() => opening.delete(path));
  return known as Promise<Document>;
}

export function openText(path: string): Promise<TextDocument> {
  return open(path, (file) => new TextDocument(path, file));
}

/** A scene or prefab. */
export function openEntities(path: string): Promise<RecordDocument<EntityRecord>> {
  return open(path, (file) => new RecordDocument(path, file, entityFormat));
}

/** A file that is one object: a material, a program, a `.meta`, or the project settings. */
export function openObject(path: string): Promise<RecordDocument<Plain>> {
  return open(path, (file) => new RecordDocument(path, file, objectFormat));
}

/** Opens an object file for a component, and renders again when it changes. */
export function useObjectDocument(
  path: string | undefined,
): { document: RecordDocument<Plain>; values: Plain } | undefined {
  const [document, setDocument] = useState<RecordDocument<Plain>>();
  useEffect(() => {
    if (path) openObject(path).then(setDocument);
  }, [path]);
  const values = useDocuments(() => document?.records.get(WHOLE));
  return document && values && document.path === path ? { document, values } : undefined;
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
  if (entry?.kind === "material") showUnsaved(entry.id, (document as RecordDocument<Plain>).records.get(WHOLE));
});

libraryChanged.on(({ files }) => {
  for (const [document, id] of assetIds) {
    const file = files.find((changed) => (id ? changed.id === id : changed.path === document.path));
    if (file && file.path !== document.path) {
      opening.set(file.path, Promise.resolve(document)).delete(document.path);
      document.path = file.path;
      document.changed.emit();
    }
    if (file && file.hash !== document.hash) document.reload().catch(reportFailure);
  }
});
