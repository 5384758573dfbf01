import { mainScene, makeProject } from "../test-support/projects.mjs";
import { cube, entitiesIn, rowMenu } from "./support/documents.ts";
import { expect, test } from "./support/editor.ts";

test("prefabs are made, overridden, edited in a tab, varied and unpacked", async ({ editor, page }) => {
  const project = makeProject(
    mainScene({ lamp: cube("Lamp", [2, 0, 0]), bulb: { name: "Bulb", parent: "lamp", components: { light: {} } } }),
  );
  await editor.open(project);
  const tab = (name) => page.getByRole("tab", { name, exact: true });
  const marked = editor.panel("Inspector").locator("[data-marked]");
  const selectDeepest = async (name) => {
    const closed = editor.panel("Hierarchy").getByRole("treeitem", { expanded: false });
    while (await closed.count()) {
      await closed.first().click();
      await page.keyboard.press("ArrowRight");
    }
    await editor.entity(name).last().click();
  };

  await test.step("dragging to Assets makes a prefab and leaves an instance", async () => {
    await editor.entity("Lamp").dragTo(editor.panel("Assets").getByRole("listbox"));
    await expect(editor.asset("Lamp.prefab")).toBeVisible();
    await expect(page.getByRole("region", { name: "Prefab: Lamp" })).toBeVisible();
    await expect(editor.field("Position X")).toHaveValue("2");
    expect(Object.keys(entitiesIn(project, "Lamp.prefab"))).toEqual(["bulb", "lamp"]);
  });

  await test.step("an override is marked, and is reverted or applied by itself", async () => {
    await selectDeepest("Bulb");
    await editor.setField("Intensity", 3);
    await editor.setField("Position Y", 4);
    await editor.setField("Shadow distance", 9);
    await expect(marked).toHaveCount(3);
    await rowMenu(editor, "Shadow distance", "Revert to Prefab");
    await expect(editor.field("Shadow distance")).toHaveValue("40");
    await rowMenu(editor, "Position", "Apply to Prefab");
    await expect(marked).toHaveCount(1);
    await editor.menu("Edit", "Undo");
    await expect(marked).toHaveCount(2);
    await editor.menu("Edit", "Redo");
    await expect(marked).toHaveCount(1);
    await editor.save();
    expect(entitiesIn(project, "Lamp.prefab").bulb.components).toEqual({
      light: {},
      transform: { position: [0, 4, 0] },
    });
    expect(entitiesIn(project).lamp.overrides).toEqual({ bulb: { components: { light: { intensity: 3 } } } });
  });

  await test.step("instances follow unsaved edits in the prefab's tab, and keep their overrides", async () => {
    await tab("Lamp.prefab").click();
    await selectDeepest("Bulb");
    await editor.field("Name").fill("Flame");
    await editor.setField("Intensity", 3);
    await editor.setField("Intensity", 1);
    await editor.setField("Position Y", 6);
    await tab("main.scene").click();
    await expect(editor.field("Name")).toHaveValue("Flame");
    await expect(editor.field("Position Y")).toHaveValue("6");
    await expect(editor.field("Intensity")).toHaveValue("3");
  });

  await test.step("a variant follows its base, and cannot go inside it", async () => {
    await editor.menu("Entity", "Prefab", "Create Variant");
    await expect(tab("Lamp Variant.prefab")).toHaveAttribute("aria-selected", "true");
    await selectDeepest("Flame");
    await expect(editor.field("Position Y")).toHaveValue("6");
    await tab("Lamp.prefab").click();
    await editor.asset("Lamp Variant.prefab").dragTo(editor.viewport);
    await expect(page.getByRole("status").getByText("cannot contain itself")).toBeVisible();
    await expect(editor.panel("Hierarchy").getByRole("treeitem")).toHaveCount(2);
  });

  await test.step("unpacking keeps the values", async () => {
    await tab("main.scene").click();
    await editor.entity("Lamp").first().click();
    await expect(page.getByRole("list", { name: "Overrides" })).toHaveText("Flame Light › Intensity");
    await editor.menu("Entity", "Prefab", /^Unpack$/);
    await expect(page.getByRole("region", { name: "Prefab: Lamp" })).toBeHidden();
    await editor.save();
    const { lamp, ...others } = entitiesIn(project);
    expect(lamp).toEqual(cube("Lamp", [2, 0, 0]));
    expect(Object.values(others)).toEqual([
      { name: "Flame", parent: "lamp", components: { light: { intensity: 3 }, transform: { position: [0, 6, 0] } } },
    ]);
  });
});
