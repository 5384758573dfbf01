import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeProject, tempFolder } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";

test("the Export dialog reports the build, runs it, and remembers its settings", async ({ editor, page }) => {
  const project = makeProject({}, "starter");
  const file = join(tempFolder(), "jam.zip");
  await editor.open(project);
  await editor.menu("File", "Export");
  await page.getByRole("radio", { name: /^Zip archive/ }).check();
  await page.getByLabel("Destination").fill(file);
  await page.getByRole("dialog").getByRole("button", { name: "Export" }).click();
  await expect(page.getByRole("row", { name: /pond\.program.*Used by materials\/pond\.material/ })).toBeAttached();
  expect(existsSync(file)).toBe(true);

  const game = await editor.opensInBrowser(() => editor.button("Run").click());
  await game.waitForFunction(() => window.diorama?.game.tick > 0);
  await game.close();

  await editor.open(project);
  await editor.menu("File", "Export");
  await expect(page.getByRole("radio", { name: /^Zip archive/ })).toBeChecked();
  await expect(page.getByLabel("Destination")).toHaveValue(file);
});
