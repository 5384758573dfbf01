import { ASSETS_MENU, importFilesCommand, importFolderCommand } from "../panels/assets/commands.ts";
import { closeTabCommand, gitMergingCommand } from "../panels/documents/commands.ts";
import { PLAY_MENU } from "../panels/game/commands.ts";
import { clipboardCommands, ENTITY_MENU, entityCommands, findEntity, selectAll } from "../panels/hierarchy/commands.ts";
import { CREATE_MENU } from "../panels/hierarchy/create-menu.ts";
import { PREFAB_MENU } from "../panels/inspector/prefab/commands.ts";
import { helpCommands } from "../panels/manual/commands.ts";
import { MOVES_MENU } from "../panels/moves/commands.ts";
import { placingCommands, selectNothing, VIEW_MENU } from "../panels/scene/commands.ts";
import { tileCommands } from "../panels/tiles/tools.ts";
import { TIMELINE_MENU } from "../panels/timeline/commands.ts";
import type { MenuGroups } from "../ui/command.ts";
import { layoutCommands, panelCommands } from "./arrangement.ts";
import {
  closeProjectCommand,
  downloadUnsavedCommand,
  exportCommand,
  redoCommand,
  saveCommand,
  settingsCommand,
  themeCommand,
  undoCommand,
} from "./commands.tsx";
import { paletteCommand } from "./Palette.tsx";

/** Every command, by menu and then by group. Shortcuts come from here too. */
export const MENUS: Readonly<Record<string, MenuGroups>> = {
  File: [
    [saveCommand, downloadUnsavedCommand, closeTabCommand],
    [importFilesCommand, importFolderCommand, exportCommand],
    [settingsCommand, gitMergingCommand, closeProjectCommand],
  ],
  Edit: [
    [undoCommand, redoCommand],
    clipboardCommands,
    entityCommands,
    [selectAll, selectNothing],
    [findEntity, paletteCommand],
  ],
  View: [
    ...VIEW_MENU,
    [
      { title: "Tiles", groups: [tileCommands] },
      { title: "Moves", groups: MOVES_MENU },
    ],
  ],
  Add: CREATE_MENU,
  Entity: [...ENTITY_MENU, [PREFAB_MENU, TIMELINE_MENU], placingCommands],
  Assets: ASSETS_MENU,
  Game: PLAY_MENU,
  Window: [panelCommands, layoutCommands, [themeCommand]],
  Help: [helpCommands],
};
