import { Plus } from "lucide-react";
import { creatingUnder } from "../../state/scene-actions.ts";
import type { MenuGroups } from "../../ui/command.ts";
import { PREFAB_MENU } from "../inspector/prefab/commands.ts";
import { frameSelection } from "../scene/commands.ts";
import {
  arrangeCommands,
  clearFlagCommands,
  clipboardCommands,
  enableSelection,
  entityCommands,
  groupCommands,
  hideSelection,
  lockSelection,
  paste,
} from "./commands.ts";
import { CREATE_MENU } from "./create-menu.ts";

function under(parent: string, groups: MenuGroups): MenuGroups {
  return groups.map((group) =>
    group.map((entry) =>
      "groups" in entry
        ? { ...entry, groups: under(parent, entry.groups) }
        : { ...entry, run: () => creatingUnder(parent, entry.run) },
    ),
  );
}

export function contextMenuFor(id: string | undefined): MenuGroups {
  if (id === undefined) return [[{ title: "Add", icon: Plus, groups: CREATE_MENU }, paste], clearFlagCommands];
  return [
    [{ title: "Add Child", icon: Plus, groups: under(id, CREATE_MENU) }, frameSelection],
    clipboardCommands,
    entityCommands,
    [...groupCommands, { title: "Arrange", groups: [arrangeCommands] }, PREFAB_MENU],
    [enableSelection, hideSelection, lockSelection],
  ];
}
