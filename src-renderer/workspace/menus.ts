import { importFilesCommand, importFolderCommand } from "../panels/assets/commands.ts";
import { playCommand, stopCommand } from "../panels/game/commands.ts";
import { deleteSelection } from "../panels/hierarchy/commands.ts";
import { CREATE_MENU } from "../panels/hierarchy/create-menu.ts";
import { placingCommands, selectNothing, VIEW_MENU } from "../panels/scene/commands.ts";
import { showPanel } from "../state/layout.ts";
import type { MenuGroups } from "../ui/command.ts";
import {
  closeProjectCommand,
  exportCommand,
  redoCommand,
  saveCommand,
  settingsCommand,
  undoCommand,
} from "./commands.tsx";
import { PANELS } from "./panels.ts";

/** Every command, by menu and then by group. Shortcuts come from here too. */
export const MENUS: Readonly<Record<string, MenuGroups>> = {
  File: [
    [saveCommand],
    [importFilesCommand, importFolderCommand, exportCommand],
    [settingsCommand, closeProjectCommand],
  ],
  Edit: [[undoCommand, redoCommand], [deleteSelection], [selectNothing], placingCommands],
  View: VIEW_MENU,
  Add: CREATE_MENU,
  Game: [[playCommand, stopCommand]],
  Window: [Object.entries(PANELS).map(([id, { title, icon }]) => ({ title, icon, run: () => showPanel(id) }))],
};
