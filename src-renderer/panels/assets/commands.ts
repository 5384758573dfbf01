import { Copy, FileUp, FolderInput, FolderPlus, FolderSearch, FolderUp, Pencil, Plus, Trash2 } from "lucide-react";
import { api } from "../../state/api.ts";
import { selectAssets, useSelection } from "../../state/selection.ts";
import { defineCommand, type MenuGroups } from "../../ui/command.ts";
import { CREATORS } from "./creators.ts";
import { createFolder, duplicate, moveInto, outermost, trash } from "./file-actions.ts";
import { startRenaming, useFolder } from "./folder.ts";
import { pickFiles } from "./import-files.ts";
import { shownItems } from "./items.ts";

const selected = (): string[] => outermost(useSelection.getState().assets);
const inPanel = { panels: ["assets"] };
const onSelection = { ...inPanel, enabled: (): boolean => selected().length > 0 };
const onOne = { ...inPanel, enabled: (): boolean => selected().length === 1 };

export const importFilesCommand = defineCommand({
  title: "Import Files…",
  icon: FileUp,
  run: () => pickFiles(useFolder.getState().prefix, { wholeFolder: false }),
});

export const importFolderCommand = defineCommand({
  title: "Import Folder…",
  icon: FolderUp,
  run: () => pickFiles(useFolder.getState().prefix, { wholeFolder: true }),
});

export const CREATE_ASSET_MENU: MenuGroups = [[{ title: "Folder", icon: FolderPlus, run: createFolder }], CREATORS];

export const ASSETS_MENU: MenuGroups = [
  [{ title: "Create", icon: Plus, groups: CREATE_ASSET_MENU }],
  [
    { ...onOne, title: "Rename Asset", icon: Pencil, shortcut: "F2", run: () => startRenaming(selected()[0]) },
    { ...onSelection, title: "Duplicate Asset", icon: Copy, shortcut: "Mod+D", run: () => duplicate(selected()) },
    {
      ...onSelection,
      title: "Cut Asset",
      shortcut: "Mod+X",
      run: () => useFolder.setState({ cut: selected() }),
    },
    {
      ...inPanel,
      title: "Move Here",
      icon: FolderInput,
      shortcut: "Mod+V",
      enabled: () => outermost(useFolder.getState().cut).length > 0,
      run() {
        const { prefix, cut } = useFolder.getState();
        useFolder.setState({ cut: [] });
        return moveInto(prefix, cut);
      },
    },
    {
      ...onSelection,
      title: "Delete Asset…",
      icon: Trash2,
      shortcut: "Delete",
      alsoOn: ["Mod+Backspace"],
      run: () => trash(selected()),
    },
  ],
  [
    {
      ...inPanel,
      title: "Select All Assets",
      shortcut: "Mod+A",
      run: () => selectAssets(shownItems().map(({ path }) => path)),
    },
    {
      ...onOne,
      title: "Reveal in File Manager",
      icon: FolderSearch,
      run: () => api.revealAsset({ path: selected()[0] }),
    },
  ],
];
