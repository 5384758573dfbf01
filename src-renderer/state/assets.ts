import { create } from "zustand";
import { type AssetRef, Catalog } from "../../engine/core/assets.ts";
import { Signal } from "../../engine/core/signal.ts";
import { builtinEntries } from "../../engine/render/builtins.ts";
import type { ImportProgress, LibraryEntry, LibraryFile, LibraryUpdate } from "../../src-main/library/types.ts";
import { api, uploadFile } from "./api.ts";

/** Every asset, with unsaved edits in place. The Scene view draws from this. */
export const catalog = new Catalog<LibraryEntry>(builtinEntries().map((entry) => ({ ...entry, uses: [] })));

/** Emitted after `useAssets` and `catalog` have taken an update from the backend. */
export const libraryChanged = new Signal<[LibraryUpdate]>();

interface AssetsState {
  files: ReadonlyMap<string, LibraryFile>;
  folders: readonly string[];
  progress?: ImportProgress;
  /** Changes with `catalog`. */
  revision: number;
}

export const useAssets = create<AssetsState>(() => ({ files: new Map(), folders: [], revision: 0 }));
catalog.changed.on(() => useAssets.setState(({ revision }) => ({ revision: revision + 1 })));

/** Renders again when the asset changes. */
export function useAsset(ref: AssetRef | string | null | undefined): LibraryEntry | undefined {
  return useAssets(() => catalog.find(ref));
}

/** Whether a reference leads to a file whose first import is still to come. */
export function isWaiting({ asset, path = asset }: AssetRef): boolean {
  return useAssets.getState().files.get(path.split("#")[0])?.status === "waiting";
}

const unsavedData = new Map<string, unknown>();

function withUnsaved(entry: LibraryEntry): LibraryEntry {
  return unsavedData.has(entry.id) ? { ...entry, data: unsavedData.get(entry.id) } : entry;
}

/** Makes everything that uses an asset see `data` in place of what was imported. */
export function showUnsaved(id: string, data: unknown): void {
  unsavedData.set(id, data);
  const entry = catalog.find(id);
  if (entry) catalog.update([withUnsaved(entry)]);
}

/** Goes back to what was imported. */
export function hideUnsaved(id: string): void {
  if (unsavedData.delete(id))
    catalog.update(useAssets.getState().files.get(catalog.find(id)?.path ?? "")?.assets ?? []);
}

/** Events and answers travel apart, so an older word about a file can arrive after a newer one. */
const revisions = new Map<string, number>();
let latest: LibraryUpdate | undefined;

export function applyLibraryUpdate(given: LibraryUpdate): void {
  const isNews = (path: string): boolean =>
    (revisions.get(path) ?? -1) < given.revision && Boolean(revisions.set(path, given.revision));
  if (!latest || latest.revision <= given.revision) latest = given;
  const update = {
    ...latest,
    files: given.files.filter(({ path }) => isNews(path)),
    removedPaths: given.removedPaths.filter(isNews),
  };
  const files = new Map(useAssets.getState().files);
  const replaced = [...update.removedPaths, ...update.files.map(({ path }) => path)].flatMap(
    (path) => files.get(path)?.assets ?? [],
  );
  for (const path of update.removedPaths) files.delete(path);
  for (const file of update.files) files.set(file.path, file);
  useAssets.setState({ files, folders: update.folders, progress: update.progress });
  catalog.update(
    update.files.flatMap((file) => file.assets).map(withUnsaved),
    replaced.map(({ id }) => id),
  );

  libraryChanged.emit(update);
}

/** Resolves once `waitFor`, by default all that is on disk, is in `catalog`. "documents" leaves out media files. */
export async function refreshAssets(waitFor?: string[] | "documents"): Promise<void> {
  const { files, ...rest } = await api.listAssets({ waitFor });
  const known = useAssets.getState().files;
  const paths = new Set(files.map(({ path }) => path));
  applyLibraryUpdate({
    files: files.filter((file) => JSON.stringify(known.get(file.path)) !== JSON.stringify(file)),
    removedPaths: [...known.keys()].filter((path) => !paths.has(path)),
    ...rest,
  });
}

export function refTo({ id, path }: Pick<LibraryEntry, "id" | "path">): AssetRef {
  return id === path ? { asset: id } : { asset: id, path };
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** What to call an asset: its file's name without the extension, or its part's name. */
export function assetName(path: string): string {
  return fileName(path).replace(/\.((scene|prefab)\.xml|\w+)$/i, "");
}

export function isPrefabPath(path: string): boolean {
  return /\.prefab(\.xml)?$/i.test(path);
}

/** For a file that is named after an entity. */
export function slugOf(name: string, fallback = "new"): string {
  const words = name.toLowerCase().match(/[\p{L}\d]+/gu);
  return words?.join("-") ?? fallback;
}

/** `base`, or `base-2` and so on: the first for which no file has any of these extensions. */
export function unusedBase(base: string, extensions: readonly string[]): string {
  const taken = new Set([...useAssets.getState().files.keys()].map((path) => path.toLowerCase()));
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? base : `${base}-${count}`;
    if (extensions.every((extension) => !taken.has(`${candidate}.${extension}`.toLowerCase()))) return candidate;
  }
}

/** Writes a new file and returns a reference to it once it is imported. */
export async function createAsset(path: string, text: string): Promise<AssetRef> {
  await uploadFile(path, text);
  await refreshAssets([path]);
  return refTo(catalog.find(path) as LibraryEntry);
}
