import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mainScene, makeProject, writeAssets } from "../test-support/projects.mjs";
import { cube, entitiesIn, readAsset, showPanel } from "./support/documents.ts";
import { expect, test } from "./support/editor.ts";

function journalText() {
  const folder = join(process.env.DIORAMA_USER_DATA, "recovery");
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return names.flatMap((name) => (name.endsWith(".json") ? readFileSync(join(folder, name), "utf8") : [])).join();
}

test("documents have tabs and a history, and merge with what changes on disk", async ({ editor, page }) => {
  const project = makeProject({
    "other.scene": { version: 1, entities: { z: cube("Z") } },
    ...mainScene({ a: cube("A"), b: cube("B") }),
  });
  await editor.open(project);
  const tab = (name) => page.getByRole("tab", { name, exact: true });

  await test.step("tabs mark unsaved work, undo shows its scene, and closing asks first", async () => {
    await editor.asset("other.scene").dblclick();
    await editor.entity("Z").click();
    await editor.setField("Position X", 1);
    await editor.setField("Scale X", 2);
    await expect(tab("other.scene").getByTitle("Unsaved")).toBeVisible();
    await tab("main.scene").click();
    await page.keyboard.press("ControlOrMeta+z");
    await expect(editor.field("Scale X")).toHaveValue("1");
    await showPanel(editor, "History");
    await editor.button("Set Scale other.scene").waitFor();
    await editor.button("Start").click();
    await expect(tab("other.scene").getByTitle("Unsaved")).toBeHidden();
    await editor.button("Set Scale other.scene").click();
    await showPanel(editor, "Inspector");
    await expect(editor.field("Scale X")).toHaveValue("2");

    const untouched = readAsset(project, "other.scene");
    await editor.button("Close other.scene").click();
    await editor.button("Cancel").click();
    await editor.button("Close other.scene").click();
    await editor.button("Don't Save").click();
    await expect(tab("other.scene")).toBeHidden();
    expect(readAsset(project, "other.scene")).toBe(untouched);
  });

  await test.step("a clean scene reloads, and an edited one merges", async () => {
    writeAssets(project, mainScene({ a: cube("A"), b: cube("B2") }));
    await editor.entity("B2").click();
    await editor.setField("Position X", 7);
    writeAssets(project, mainScene({ a: cube("A"), b: cube("B3") }));
    await expect(editor.field("Name")).toHaveValue("B3");
    await expect(editor.field("Position X")).toHaveValue("7");
  });

  await test.step("conflicts are resolved side by side", async () => {
    await editor.entity("A").click();
    await editor.setField("Position Y", 5);
    writeAssets(project, mainScene({ b: cube("B3", [9, 0, 0]) }));
    const conflicts = editor.panel("Conflicts");
    const moved = conflicts.getByRole("row", { name: /^B3/ });
    await expect(moved.getByRole("cell")).toHaveText(["0, 0, 0", "7, 0, 0", "9, 0, 0"]);
    await moved.getByRole("button", { name: "9, 0, 0" }).click();
    await conflicts.getByRole("button", { name: "Position: 0, 5, 0" }).click();
    await expect(conflicts.getByText("No conflicts are left")).toBeVisible();
    await editor.save();
    expect(JSON.parse(readAsset(project, "scenes/main.scene"))).toEqual({
      version: 1,
      entities: { a: cube("A", [0, 5, 0]), b: cube("B3", [9, 0, 0]) },
    });
  });

  await test.step("a conflict that git left in a file that is not open comes up too", async () => {
    execFileSync("git", ["init", "--quiet"], { cwd: project });
    await editor.menu("File", "Set Up Git Merging");
    await expect(page.getByText("Git now merges")).toBeVisible();
    expect(readAsset(project, "../.git/config")).toContain('[merge "diorama"]');
    const conflicts = [{ entity: null, field: "uniforms.shininess", base: 1, ours: 2, theirs: 3 }];
    writeAssets(project, { "wood.material": { version: 1, uniforms: { shininess: 2 }, conflicts } });
    await editor.button("Take All Theirs").click();
    await editor.save();
    expect(JSON.parse(readAsset(project, "wood.material"))).toEqual({ version: 1, uniforms: { shininess: 3 } });
  });
});

test("work comes back after the backend and the page are killed mid-edit", async ({ editor, page, context }) => {
  test.skip(Boolean(editor.app), "The desktop app's own tests kill it and its page.");
  const project = makeProject({ "notes.ts": "export const a = 1;\n", ...mainScene({ a: cube("A"), b: cube("B") }) });
  await editor.open(project);
  await editor.asset("notes.ts").dblclick();
  await editor.panel("Code").locator(".view-lines").click();
  await page.keyboard.insertText("// remember me");
  await editor.entity("A").click();
  const { x, y } = await editor.pointIn(editor.field("Position X"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 40, y);
  await expect.poll(journalText).toMatch(/^(?=.*remember me)(?=.*\[1,0,0\])/);
  editor.backend.kill("SIGKILL");
  await once(editor.backend, "exit");
  await page.close({ runBeforeUnload: false });

  writeAssets(project, mainScene({ a: cube("A"), b: cube("Renamed meanwhile") }));
  editor.page = await context.newPage();
  const opening = editor.open(project);
  await editor.button("Recover").click();
  await opening;
  await expect(editor.panel("Code").locator(".view-lines")).toContainText("remember me");
  await editor.save();
  expect(entitiesIn(project)).toEqual({ a: cube("A", [1, 0, 0]), b: cube("Renamed meanwhile") });
  expect(readAsset(project, "notes.ts")).toContain("remember me");
  await expect.poll(journalText).toBe("");
});
