import { create } from "zustand";
import type { AssetRef } from "../../../engine/core/assets.ts";
import { createAsset, unusedBase } from "../../state/assets.ts";
import { selectAssets } from "../../state/selection.ts";

interface FolderState {
  /** The folder that the Assets panel shows: empty, or ending in a slash. */
  prefix: string;
  /** The file or folder whose name is being typed. */
  renaming?: string;
}

export const useFolder = create<FolderState>(() => ({ prefix: "" }));

/** Makes a file in the shown folder under a free name, selects it, and lets the user type a better name. */
export async function createInFolder(name: string, extension: string, text: string): Promise<AssetRef> {
  const path = `${unusedBase(useFolder.getState().prefix + name, [extension])}.${extension}`;
  const ref = await createAsset(path, text);
  selectAssets([path]);
  useFolder.setState({ renaming: path });
  return ref;
}
