import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/shell.mjs";
import { makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { pixelsOf } from "./support/pixels.ts";

test("the palette, the layout and the theme", async ({ editor, page }) => {
  await editor.open(makeProject({}, "starter"));
  const find = async (text) => {
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("combobox", { name: "Search everything" }).fill(text);
    await expect(page.getByRole("dialog").getByRole("option", { selected: true })).toContainText(
      text.split(" ").at(-1),
      { ignoreCase: true },
    );
    await page.keyboard.press("Enter");
  };
  const widthOf = async (name) => Math.round((await editor.panel(name).boundingBox()).width);
  const brightness = async () => (await pixelsOf(editor.panel("Hierarchy"))).at(0.5, 0.98)[0];
  const standard = await widthOf("Hierarchy");

  await test.step("the palette finds commands, entities and assets", async () => {
    await find("add capsule");
    await expect(editor.entity("Capsule")).toBeVisible();
    await find("rock 2");
    await expect(editor.entity("Rock 2")).toHaveAttribute("aria-selected", "true");
    await find("wood.material");
    await expect(editor.panel("Inspector")).toContainText("wood");
    await editor.menu("Edit", "Undo");
    await expect(editor.entity("Capsule")).toBeHidden();
  });

  await test.step("a changed layout and theme are there after a reload", async () => {
    expect(await brightness()).toBeLessThan(60);
    const edge = await editor.pointIn(editor.panel("Hierarchy"), 1, 0.5);
    await editor.drag({ x: edge.x + 2, y: edge.y }, 100, 0);
    const tab = page.locator(".dock-tab", { hasText: "Console" });
    await tab.click();
    const isSaved = (name, test) =>
      page.waitForResponse((response) => {
        const sent = response.url().endsWith("setPreference") && response.request().postDataJSON();
        return sent?.name === name && test(sent.value);
      });
    const saved = [isSaved("layout", ({ panels }) => !panels.console), isSaved("theme", () => true)];
    await tab.getByRole("button").click();
    await editor.menu("Window", "Light Theme");
    await Promise.all(saved);
    await page.reload();
    await expect(editor.entity("Island")).toBeVisible();
    await expect.poll(() => widthOf("Hierarchy")).toBeGreaterThan(standard + 80);
    await expect(tab).toBeHidden();
    expect(await brightness()).toBeGreaterThan(200);
    await editor.menu("Window", "Reset Layout");
    await expect(tab).toBeVisible();
    await expect.poll(() => widthOf("Hierarchy")).toBe(standard);
  });

  await test.step("a button's tooltip has its shortcut", async () => {
    await editor.button("Rotate").hover();
    await expect(page.locator(".tooltip kbd").first()).toHaveText("E");
  });

  await test.step("the keys move between panels and maximize one", async () => {
    await editor.menu("Window", "Hierarchy");
    await expect(page.getByRole("tree", { name: "Entities" })).toBeFocused();
    await page.keyboard.press("Shift+Space");
    await expect.poll(() => widthOf("Hierarchy")).toBeGreaterThan(1000);
    await page.keyboard.press("Shift+Space");
    await page.keyboard.press("F6");
    await expect(page.locator(':focus:not([data-panel="hierarchy"] *)')).toBeVisible();
  });
});

test("a panel that throws leaves the others working, and can be reloaded", async ({ editor, page }) => {
  await editor.open(makeProject());
  // The Hierarchy calls this as it counts what a search found.
  await page.evaluate(() => {
    const original = Number.prototype.toLocaleString;
    Number.prototype.toLocaleString = () => {
      throw new Error("Out of ink.");
    };
    window.mend = () => Object.assign(Number.prototype, { toLocaleString: original });
  });
  await page.getByLabel("Search entities").fill("cube");
  await expect(editor.panel("Hierarchy")).toContainText("Out of ink.");
  await page.evaluate(() => void window.mend());
  await editor.menu("Add", "Cube");
  await expect(editor.field("Name")).toHaveValue("Cube");
  await editor.button("Reload Panel").click();
  await expect(editor.entity("Cube")).toBeVisible();
});

test("the desktop app gets the command list, and its choices run", async ({ editor, page }) => {
  const { startEditor } = await import(pathToFileURL(join(root, "dist", "main", "server.js")).href);
  let shown = { menus: [] };
  const showMenus = (state) => {
    shown = state;
  };
  const server = await startEditor({ folder: makeProject(), host: { showMenus, showElsewhere: () => false } });
  const item = (menu, name) =>
    shown.menus
      .find(({ title }) => title === menu)
      ?.groups.flat()
      .find(({ title }) => title === name);
  const choose = ({ id }) =>
    page.evaluate((id) => dispatchEvent(new CustomEvent("diorama-menu", { detail: { id, byKey: false } })), id);
  try {
    await page.goto(server.address);
    await expect.poll(() => item("Add", "Cube")?.enabled).toBe(true);
    await expect(page.getByRole("menubar")).toBeHidden();
    expect(item("Edit", "Undo")).toMatchObject({ enabled: false, shortcut: "Mod+Z" });
    await choose(item("Add", "Cube"));
    await expect(editor.entity("Cube")).toBeVisible();
    await expect.poll(() => item("Edit", "Undo").enabled).toBe(true);
    await editor.field("Name").click();
    await expect.poll(() => shown.isTyping).toBe(true);
  } finally {
    await page.goto("about:blank");
    await server.close();
  }
});
