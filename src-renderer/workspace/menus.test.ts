import { expect, test, vi } from "vitest";

vi.stubGlobal("navigator", { userAgent: "" });
vi.stubGlobal("location", { hash: "" });

test("no two commands answer to the same keys in the same place", async () => {
  const { commandsIn } = await import("../ui/command.ts");
  const { MENUS } = await import("./menus.ts");
  const commands = new Set(commandsIn(Object.values(MENUS).flat()).map(({ command }) => command));
  // A panel's own command comes before one that works everywhere, so those two may share.
  const owners = new Map();
  for (const { title, shortcut, alsoOn = [], panels = ["every panel"] } of commands) {
    for (const keys of shortcut ? [shortcut, ...alsoOn] : alsoOn) {
      for (const panel of panels)
        owners.set(`${keys} in ${panel}`, [...(owners.get(`${keys} in ${panel}`) ?? []), title]);
    }
  }
  expect(owners.get("Mod+S in every panel")).toEqual(["Save All"]);
  expect([...owners].filter(([, titles]) => titles.length > 1)).toEqual([]);
});
