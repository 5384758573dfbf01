import type { MenuItemConstructorOptions as Item } from "electron";
import type { MenuChoice, MenuEntry, MenuState } from "../server/menus.ts";

/** On a Mac, text fields get these keys only through a menu item with the role. */
const TEXT_ROLES: Record<string, Item["role"]> = {
  "Mod+Z": "undo",
  "Mod+Shift+Z": "redo",
  "Mod+X": "cut",
  "Mod+C": "copy",
  "Mod+V": "paste",
  "Mod+A": "selectAll",
};

const LINE: Item = { type: "separator" };

/** With no menus, as on the start screen, it gives just the standard ones. */
export function menuTemplate(
  { menus, isTyping }: MenuState,
  isMac: boolean,
  choose: (choice: MenuChoice) => void,
): Item[] {
  const itemsOf = (groups: MenuEntry[][]): Item[] =>
    groups
      .filter((group) => group.length > 0)
      .flatMap((group, at) => [...(at > 0 ? [LINE] : []), ...group.map(itemOf)]);

  function itemOf({ title, groups, id = "", shortcut, enabled, checked }: MenuEntry): Item {
    const label = title.replaceAll("&", "&&");
    if (groups) return { label, submenu: itemsOf(groups) };
    const role = isTyping ? TEXT_ROLES[shortcut ?? ""] : undefined;
    if (role) return { role, registerAccelerator: false };
    // The page handles the keys. A Mac cannot show one without taking it, so there plain keys are left to typing.
    const showsKeys = shortcut && (!isMac || shortcut.startsWith("Mod+"));
    return {
      label,
      enabled,
      ...(checked !== undefined && { type: "checkbox", checked }),
      ...(showsKeys && {
        accelerator: shortcut.replace("Mod", "CommandOrControl").replace("Arrow", ""),
        registerAccelerator: false,
      }),
      click: (_item, _window, event) => choose({ id, byKey: event.triggeredByAccelerator === true }),
    };
  }

  const standard: Record<string, Item[]> = {
    File: [LINE, { role: isMac ? "close" : "quit" }],
    Window: [LINE, { role: "minimize" }, { role: "togglefullscreen" }],
  };
  const own = menus.map(
    ({ title, groups = [] }): Item => ({ label: title, submenu: [...itemsOf(groups), ...(standard[title] ?? [])] }),
  );
  const fallback: Item[] = [{ role: "fileMenu" }, { role: "editMenu" }, { role: "windowMenu" }];
  return [...(isMac ? [{ role: "appMenu" } as const] : []), ...(own.length > 0 ? own : fallback)];
}
