import type { AssetRef } from "../../../engine/core/assets.ts";
import { forEachAssetRef } from "../../../engine/document/references.ts";
import { SETTINGS_PATH } from "../../../engine/settings.ts";
import type { LibraryFile } from "../../../src-main/library/types.ts";
import { catalog, useAssets } from "../../state/assets.ts";
import { useDocuments } from "../../state/documents.ts";
import { RecordDocument } from "../../state/record-document.ts";
import { filePathOf } from "./folder.ts";

/** By path, the references of the documents whose import says less than the editor knows. */
function referencesInOpenDocuments(): Map<string, AssetRef[]> {
  const found = new Map<string, AssetRef[]>();
  for (const document of useDocuments.getState().open) {
    if (!(document instanceof RecordDocument && (document.isDirty || document.path === SETTINGS_PATH))) continue;
    const refs = new Map<string, AssetRef>();
    for (const record of document.records.values()) forEachAssetRef(record, (ref) => refs.set(ref.asset, ref));
    found.set(document.path, [...refs.values()]);
  }
  return found;
}

function referencesOf({ assets, sideFiles = [] }: LibraryFile): AssetRef[] {
  return [...assets.flatMap(({ uses }) => uses), ...sideFiles.map((asset) => ({ asset }))];
}

/** Where a reference leads, or where it should. */
function pathOf(ref: AssetRef): string {
  return catalog.find(ref)?.path ?? ref.path ?? ref.asset;
}

/** The paths of what an asset uses, missing ones included. A file's own parts and built-ins are left out. */
export function usesOf(path: string): string[] {
  const file = useAssets.getState().files.get(path);
  const refs = referencesInOpenDocuments().get(path) ?? (file ? referencesOf(file) : catalog.find(path)?.uses);
  const paths = new Set(refs?.map(pathOf));
  return [...paths].filter((used) => !used.startsWith("builtin/") && filePathOf(used) !== path).sort();
}

/** The files that use any asset for which `isTarget` holds, other than such files themselves. */
export function usersOf(isTarget: (path: string) => boolean): string[] {
  const { files } = useAssets.getState();
  const references = new Map([...files.values()].map((file) => [file.path, referencesOf(file)]));
  const isUsed = (path: string): boolean => isTarget(path) || isTarget(filePathOf(path));
  return [...new Map([...references, ...referencesInOpenDocuments()])]
    .filter(([path, refs]) => !isTarget(path) && refs.map(pathOf).some(isUsed))
    .map(([path]) => path)
    .sort();
}

/** The files that will lose these assets if they move, because their own text holds the path. */
export function usersByPath(isMoved: (path: string) => boolean, isRenamed: boolean): string[] {
  const namedIn = ({ kind, path, assets, sideFiles = [] }: LibraryFile): readonly string[] => {
    if (kind === "script") return assets.flatMap(({ uses }) => uses.map(({ asset }) => asset));
    // A program finds its objects by id, and a model finds its textures by name wherever they are.
    if (kind === "program") return sideFiles.filter((side) => side.endsWith(".glsl"));
    return isRenamed && kind === "model" && !isMoved(path) ? sideFiles : [];
  };
  return [...useAssets.getState().files.values()]
    .filter((file) => !isMoved(file.path) && namedIn(file).some(isMoved))
    .map(({ path }) => path);
}
