import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { pixelsOf } from "./support/pixels.ts";
import { cube, savedEntities, startingView } from "./support/scene.ts";

const ENTITIES = {
  a: cube("Apple", [1, 2, 3]),
  b: cube("Barrel", [0, 1, 0], {}, { scale: [2, 2, 2] }),
  c: { name: "Cart", components: { transform: { position: [-4, 0, 0], scale: [-2, 1, 4] } } },
  d: cube("Wheel", [0, 0, 0], { parent: "c" }),
  e: { name: "Torch", parent: "d", components: { light: { type: "point" } } },
};

test("the Hierarchy builds a tree with the pointer and the keys", async ({ editor, page }) => {
  const project = makeProject({ ...mainScene(ENTITIES), "scenes/other.scene": { version: 1, entities: {} } });
  await editor.open(project);
  const { keyboard } = page;
  const tree = page.getByRole("tree", { name: "Entities" });
  const rows = tree.getByRole("treeitem");
  const selected = tree.getByRole("treeitem", { selected: true });
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key.replace("Mod", "ControlOrMeta"));
  };
  const dragRow = (name, onto, y) => editor.entity(name).dragTo(editor.entity(onto), { targetPosition: { x: 70, y } });
  await expect(rows).toHaveText(["Apple", "Barrel", "Cart", "Wheel"]);

  await test.step("select several", async () => {
    await editor.entity("Apple").click();
    await editor.entity("Cart").click({ modifiers: ["Shift"] });
    await editor.entity("Barrel").click({ modifiers: ["ControlOrMeta"] });
    await expect(selected).toHaveText(["Apple", "Cart"]);
    await press("End", "ArrowRight", "Shift+ArrowDown");
    await expect(selected).toHaveText(["Wheel", "Torch"]);
    await press("ArrowLeft", "ArrowLeft", "Alt+Home", "Space");
    await expect(selected).toHaveText(["Apple", "Wheel"]);
    await expect(rows).toHaveCount(4);
  });

  await test.step("search by name and by component", async () => {
    // Before any frame passes, or the next letters would be shortcuts.
    const focused = await tree.evaluate((tree) => {
      tree.dispatchEvent(new KeyboardEvent("keydown", { key: "f", ctrlKey: true, metaKey: true }));
      return document.activeElement.ariaLabel;
    });
    expect(focused).toBe("Search entities");
    await keyboard.type("RREL");
    await expect(rows).toHaveText(["Barrel"]);
    await page.getByLabel("Search entities").fill("t:light");
    await expect(rows).toHaveText(["Cart", "Wheel", "Torch"]);
    await press("Enter");
    await editor.button("Clear Search").click();
    await expect(selected).toHaveText(["Torch"]);
  });

  await test.step("rename in place", async () => {
    await editor.entity("Apple").click();
    await press("F2");
    await keyboard.type("Never");
    await press("Escape", "Enter");
    await keyboard.type("Red Pear");
    await press("Enter", "ArrowDown");
    await expect(rows.first()).toHaveText("Red Pear");
    await expect(selected).toHaveText(["Barrel"]);
  });

  await test.step("drag to reorder and reparent, and undo exactly", async () => {
    await editor.save();
    const file = join(project, "assets", "scenes", "main.scene");
    const before = readFileSync(file, "utf8");
    await dragRow("Barrel", "Red Pear", 2);
    await expect(rows.first()).toHaveText("Barrel");
    await dragRow("Red Pear", "Cart", 12);
    await expect(editor.entity("Red Pear")).toHaveAttribute("aria-level", "2");
    await dragRow("Cart", "Wheel", 12);
    const saved = await savedEntities(editor, project);
    expect(saved["Red Pear"]).toMatchObject({ parent: "c", position: [-2.5, 2, 0.75], scale: [-0.5, 1, 0.25] });
    expect(saved.Cart.parent).toBeUndefined();
    await press("Mod+z", "Mod+z");
    await editor.save();
    expect(readFileSync(file, "utf8")).toBe(before);
  });

  await test.step("arrange, duplicate, group and delete from the keyboard", async () => {
    await editor.entity("Red Pear").click();
    await press("Mod+ArrowDown", "Mod+d", "Shift+ArrowUp", "Mod+g");
    await expect(rows).toHaveText(["Barrel", "Group", "Cart", "Wheel", "Torch"]);
    await press("ArrowRight", "ArrowDown", "Mod+ArrowLeft");
    await expect(rows).toHaveText(["Barrel", "Group", "Red Pear 2", "Red Pear", "Cart", "Wheel", "Torch"]);
    expect((await savedEntities(editor, project))["Red Pear"].position).toEqual([1, 2, 3]);
    await press("Shift+ArrowUp", "Shift+ArrowUp", "Delete");
    await expect(rows).toHaveText(["Barrel", "Cart", "Wheel", "Torch"]);
  });

  await test.step("hide, lock and disable", async () => {
    const barrel = (await startingView(editor)).at(0.6, 1.3, 1);
    const shown = await pixelsOf(editor.viewport);
    const difference = async () => (await pixelsOf(editor.viewport)).countDifferent(shown);
    const toggle = async (name) => {
      await editor.entity("Barrel").hover();
      await editor.entity("Barrel").getByRole("button", { name }).click();
    };
    await toggle("Hide");
    await expect.poll(difference).toBeGreaterThan(3000);
    await toggle("Show");
    await toggle("Lock");
    await page.mouse.click(barrel.x, barrel.y);
    await expect(selected).toHaveCount(0);
    await toggle("Unlock");
    await page.mouse.click(barrel.x, barrel.y);
    await expect(selected).toHaveText(["Barrel"]);
    await toggle("Disable");
    expect((await savedEntities(editor, project)).Barrel).toMatchObject({ ...ENTITIES.b, enabled: false });
  });

  await test.step("add a child from the context menu, and copy to another scene", async () => {
    await editor.entity("Wheel").click({ button: "right" });
    await editor.choose("Add Child", "Sphere");
    await expect(editor.entity("Sphere")).toHaveAttribute("aria-level", "3");
    await editor.entity("Wheel").click();
    await press("ContextMenu");
    await editor.choose("Copy");
    await editor.save();
    await press("Mod+k");
    await keyboard.type("other.scene");
    await press("Enter");
    await expect(rows).toHaveCount(0);
    await tree.click();
    await press("Mod+v");
    const { Wheel, Torch, Sphere } = await savedEntities(editor, project, "other");
    expect(Wheel).toMatchObject({ position: [-4, 0, 0], scale: [-2, 1, 4] });
    expect([Wheel.parent, Torch.parent, Sphere.parent]).toEqual([undefined, Wheel.id, Wheel.id]);
  });
});

test("a chain of 10,000 parents opens, unfolds, copies and deletes", async ({ editor, page }) => {
  const link = (_, at) => [`n${at}`, { name: at > 0 ? `Link ${at}` : "Top", ...(at > 0 && { parent: `n${at - 1}` }) }];
  const project = makeProject(mainScene(Object.fromEntries(Array.from({ length: 10_000 }, link))));
  await editor.open(project);
  await editor.entity("Top").click();
  for (const key of ["Shift+ArrowRight", "End"]) await page.keyboard.press(key);
  await expect(editor.entity("Link 9999")).toHaveAttribute("aria-level", "10000");
  await expect(editor.entity("Link 9999").getByText("Link 9999")).toBeInViewport();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(50);
  for (const key of ["Home", "ControlOrMeta+d", "f", "Home", "Delete"]) await page.keyboard.press(key);
  const saved = await savedEntities(editor, project);
  expect(Object.keys(saved)).toHaveLength(10_000);
  expect(saved["Link 1"].parent).toBe(saved["Top 2"].id);
});
