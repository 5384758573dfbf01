import { create } from "zustand";
import type { AssetKind, AssetRef } from "../../../engine/core/assets.ts";
import { createAsset, unusedBase, useAssets } from "../../state/assets.ts";
import { showPanel } from "../../state/layout.ts";
import { selectAssets } from "../../state/selection.ts";
import { showUnlessMovedOn } from "../../ui/moved-on.ts";

interface FolderState {
  /** The folder that the Assets panel shows: empty, or ending in a slash. */
  prefix: string;
  /** With either of these, the panel shows what matches in the whole project. */
  search: string;
  kind?: AssetKind;
  /** The files whose parts are shown. */
  opened: readonly string[];
  /** The file or folder whose name is being typed. */
  renaming?: string;
  /** What the next paste moves. */
  cut: readonly string[];
}

export const useFolder = create<FolderState>(() => ({ prefix: "", search: "", opened: [], cut: [] }));
export const useAssetLayout = create<{ isList: boolean }>(() => ({ isList: false }));

/** The folder that holds a file or folder, as a prefix. */
export function prefixOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function isWithin(path: string, other: string): boolean {
  return path === other || path.startsWith(`${other}/`);
}

export function showFolder(prefix: string): void {
  useFolder.setState({ prefix, search: "", kind: undefined });
}

/** The file itself, for a path that may be `FILE#PART`. */
export function filePathOf(path: string): string {
  const { files } = useAssets.getState();
  for (let end = path.length; end > 0; end = path.lastIndexOf("#", end - 1)) {
    if (files.has(path.slice(0, end))) return path.slice(0, end);
  }
  return path;
}

/** Selects an asset where it lies. */
export function showAsset(path: string): void {
  const file = filePathOf(path);
  showFolder(prefixOf(file));
  if (file !== path) useFolder.setState(({ opened }) => ({ opened: [...opened, file] }));
  selectAssets([path]);
  showPanel("assets");
}

export function startRenaming(path: string): void {
  showAsset(path);
  useFolder.setState({ renaming: path });
}

/** Makes a file in the shown folder under a free name, selects it, and lets the user type a better name. */
export function createInFolder(name: string, extension: string, text: string): Promise<AssetRef> {
  const path = `${unusedBase(useFolder.getState().prefix + name, [extension])}.${extension}`;
  return showUnlessMovedOn(createAsset(path, text), () => startRenaming(path));
}

/** `path`, or the first of `name-2.png`, `name-3.png` and so on that is neither in the project nor in `alsoTaken`. */
export function unusedPath(path: string, alsoTaken: readonly string[] = []): string {
  const { files, folders } = useAssets.getState();
  const taken = new Set([...files.keys(), ...folders, ...alsoTaken].map((other) => other.toLowerCase()));
  const [, base, extension] = /^(.*?)(?:-\d{1,2})?((?:\.[^./]*)*)$/s.exec(path) as RegExpExecArray;
  let free = path;
  for (let count = 2; taken.has(free.toLowerCase()); count++) free = `${base}-${count}${extension}`;
  return free;
}
