import { expect, test } from "vitest";
import { menuTemplate } from "./menu-template.ts";

const menus = [
  {
    title: "Edit",
    groups: [
      [{ title: "Copy", id: "copy", shortcut: "Mod+C", enabled: false }],
      [],
      [
        { title: "Hide & Lock", id: "hide", shortcut: "H", enabled: true, checked: true },
        { title: "Arrange", groups: [[{ title: "Up", id: "up", shortcut: "Mod+ArrowUp", enabled: true }]] },
      ],
    ],
  },
];

test("commands become items that show their keys and leave them to the page", () => {
  const choices = [];
  const [edit] = menuTemplate({ menus, isTyping: false }, false, (choice) => choices.push(choice));
  expect(edit.submenu).toMatchObject([
    { label: "Copy", enabled: false, accelerator: "CommandOrControl+C", registerAccelerator: false },
    { type: "separator" },
    { label: "Hide && Lock", type: "checkbox", checked: true, accelerator: "H", registerAccelerator: false },
    { label: "Arrange", submenu: [{ accelerator: "CommandOrControl+Up" }] },
  ]);
  edit.submenu[2].click({}, undefined, {});
  expect(choices).toEqual([{ id: "hide", byKey: false }]);
});

test("a Mac gets its application menu, and keeps plain keys and Copy for the text being typed", () => {
  const [application, edit] = menuTemplate({ menus, isTyping: true }, true, () => {});
  expect(application.role).toBe("appMenu");
  expect(edit.submenu[0].role).toBe("copy");
  expect(edit.submenu[2].accelerator).toBeUndefined();
});

test("the start screen has the standard menus", () => {
  const roles = menuTemplate({ menus: [], isTyping: false }, false, () => {}).map(({ role }) => role);
  expect(roles).toEqual(["fileMenu", "editMenu", "windowMenu"]);
});
