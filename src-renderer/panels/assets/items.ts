import type { LibraryEntry, LibraryFile } from "../../../src-main/library/types.ts";
import { assetName, fileName, useAssets } from "../../state/assets.ts";
import { openAsset } from "../../state/open-asset.ts";
import { prefixOf, showFolder, useFolder } from "./folder.ts";

/** A folder has no `file`. A part of a file has `part`. */
export interface Item {
  path: string;
  name: string;
  file?: LibraryFile;
  part?: LibraryEntry;
}

const collator = new Intl.Collator(undefined, { numeric: true });
const byName = (a: Item, b: Item): number =>
  collator.compare(assetName(a.name), assetName(b.name)) || collator.compare(a.name, b.name);

function partsOf(file: LibraryFile): Item[] {
  return file.assets.slice(1).map((part) => ({
    path: part.path,
    name: fileName(part.path.slice(file.path.length + 1)),
    file,
    part,
  }));
}

/** What the panel shows, in order. */
export function shownItems(): Item[] {
  const { files, folders } = useAssets.getState();
  const { prefix, search, kind, opened } = useFolder.getState();
  const words = search.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  const isSearching = words.length > 0 || kind !== undefined;
  const isShown = (path: string): boolean =>
    isSearching ? words.every((word) => path.normalize().toLowerCase().includes(word)) : prefixOf(path) === prefix;
  const shownFolders = kind ? [] : folders.filter(isShown).map((path) => ({ path, name: fileName(path) }));
  const matches = [...files.values()].flatMap((file): Item[] => {
    if (kind && file.kind !== kind)
      return partsOf(file).filter(({ path, part }) => part?.kind === kind && isShown(path));
    return isShown(file.path) ? [{ path: file.path, name: fileName(file.path), file }] : [];
  });
  const withParts = (item: Item): Item[] => [
    item,
    ...(item.file && opened.includes(item.path) ? partsOf(item.file) : []),
  ];
  return [...shownFolders.sort(byName), ...matches.sort(byName).flatMap(withParts)];
}

export async function openItem({ path, file }: Item): Promise<void> {
  if (file) await openAsset(path);
  else showFolder(`${path}/`);
}

export function toggleParts(path: string): void {
  useFolder.setState(({ opened }) => ({
    opened: opened.includes(path) ? opened.filter((other) => other !== path) : [...opened, path],
  }));
}
