import { readFileSync, renameSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { CUBE_OBJ } from "../test-support/model-files.mjs";
import { mainScene, makeProject, writeAssets } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";

test("work is kept when a model, the project's folder or the backend goes missing", async ({ editor, page }) => {
  const project = makeProject(
    mainScene({ a: { name: "Crate", prefab: { asset: "crate.obj" } }, b: { name: "Other" } }),
  );
  await editor.open(project);
  const banner = page.locator(".outage");

  await test.step("a missing model has a placeholder, which selects it, until the file comes", async () => {
    const placeholder = page.getByTitle("Crate: crate.obj is missing");
    await placeholder.click();
    await expect(editor.entity("Crate")).toHaveAttribute("aria-selected", "true");
    writeAssets(project, { "crate.obj": CUBE_OBJ });
    await expect(page.locator('[data-entity="a"]')).toBeHidden();
  });

  await test.step("the folder goes and comes back", async () => {
    await editor.setField("Position X", 3);
    renameSync(project, `${project} away`);
    await expect(banner).toContainText("folder has gone");
    renameSync(`${project} away`, project);
    await expect(banner).toBeHidden();
    await editor.save();
  });

  // The desktop app's window ends with its backend.
  if (editor.app) return;
  await test.step("the backend dies, and later edits can be downloaded", async () => {
    editor.backend.kill("SIGKILL");
    await expect(banner).toContainText("Diorama has stopped");
    await editor.setField("Position Y", 4);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      editor.button("Download Unsaved Work").click(),
    ]);
    const scene = JSON.parse(strFromU8(unzipSync(readFileSync(await download.path()))["assets/scenes/main.scene"]));
    expect(scene.entities.a.components.transform.position).toEqual([3, 4, 0]);
  });
});
