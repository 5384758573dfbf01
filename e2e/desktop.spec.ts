// What only the desktop app has. These run in Electron alone.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { launchOptions } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { ELECTRON_VERSION, zipOf } from "../test-support/electron.mjs";
import { diorama, mainScene, makeProject, tempFolder, writeSettings } from "../test-support/projects.mjs";
import { answerWith, askedBy, electronBinary, launchDesktop } from "./support/desktop.ts";
import { Editor, expect, test } from "./support/editor.ts";

const crate = () => makeProject(mainScene({ crate: { name: "Crate", components: { mesh: {} } } }));
const sceneOf = (project) => readFileSync(join(project, "assets", "scenes", "main.scene"), "utf8");
const closeWindow = (app) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
const journal = () =>
  readdirSync(process.env.DIORAMA_USER_DATA, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes("desktop"))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("");

async function moveCrate(editor, project) {
  await editor.open(project);
  await editor.entity("Crate").click();
  await editor.setField("Position X", 7.25);
  await expect.poll(journal).toContain("7.25");
}

test("the page has no Node and cannot leave, and a project gets one window", async ({ app, editor, page }) => {
  const [first, second] = [crate(), crate()];
  await editor.open(first);
  expect(await page.evaluate(() => [typeof require, typeof process, window.open("about:blank")])).toEqual([
    "undefined",
    "undefined",
    null,
  ]);

  const startAgain = (path) => spawnSync(electronBinary(), [root, path, "--no-sandbox"]).status;
  const opened = app.waitForEvent("window");
  expect([startAgain(first), startAgain(join(second, "diorama.json"))]).toEqual([0, 0]);
  await expect(new Editor(await opened).entity("Crate")).toBeVisible();
  expect(app.windows().length).toBe(2);
  startAgain(tempFolder());
  await expect.poll(() => askedBy(app)).toEqual([expect.stringContaining("diorama.json")]);
});

test("closing asks about unsaved work, and the window comes back as it was", async ({ app, editor, playwright }) => {
  const project = crate();
  await moveCrate(editor, project);
  const bounds = { x: 40, y: 50, width: 1000, height: 640 };
  await app.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds), bounds);
  await answerWith(app, "Cancel");
  await closeWindow(app);
  await expect.poll(() => askedBy(app)).toEqual(["Save your changes before closing?"]);
  await answerWith(app, "Save");
  await Promise.all([app.waitForEvent("close"), closeWindow(app)]);
  expect(sceneOf(project)).toContain("7.25");

  const again = await launchDesktop(playwright, project);
  await expect(new Editor(await again.firstWindow()).entity("Crate")).toBeVisible();
  expect(await again.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toEqual(bounds);
  await again.close();
});

test("work comes back after the page crashes", async ({ app, editor }) => {
  const project = crate();
  await moveCrate(editor, project);
  await answerWith(app, "Reopen");
  // Playwright never speaks to a page again once it has crashed.
  const inPage = (code) =>
    app.evaluate(({ webContents }, code) => webContents.getAllWebContents()[0].executeJavaScript(code), code);
  await app.evaluate(async ({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    const loaded = new Promise((resolve) => contents.once("did-finish-load", resolve));
    contents.forcefullyCrashRenderer();
    await loaded;
  });
  const recover =
    '[...document.querySelectorAll("button")].filter((b) => b.textContent === "Recover").map((b) => b.click()).length';
  await expect.poll(() => inPage(recover)).toBe(1);
  await expect
    .poll(() => inPage(`document.querySelectorAll('[aria-label="Unsaved changes"]').length`))
    .toBeGreaterThan(0);
  await editor.menu("File", "Save All");
  await expect.poll(() => sceneOf(project)).toContain("7.25");
});

test("a game exported for the desktop plays with no Node, and keeps its saved data", async ({
  app: _app,
  playwright,
}) => {
  test.skip(process.platform !== "linux", "It repacks Electron as it is laid out on Linux.");
  const [zips, out] = [tempFolder(), tempFolder()];
  writeFileSync(join(zips, `electron-v${ELECTRON_VERSION}-linux-x64.zip`), zipOf(dirname(electronBinary())));
  const project = makeProject({
    ...mainScene({ a: { components: { camera: {} }, scripts: [{ source: { asset: "runs.ts" } }] } }),
    "runs.ts": `import { Script, save, saved } from "diorama";
      export default class Runs extends Script() {
        start() { save(this, "runs", saved(this, "runs", 0) + 1); this.entity.name = "run " + saved(this, "runs", 0); }
      }`,
  });
  writeSettings(project, { title: "Moon Base" });
  const { file } = diorama(
    "export",
    project,
    "--target",
    "desktop",
    "--out",
    out,
    "--electron-zips",
    zips,
    "--json",
  ).json;
  const env = { ...process.env, XDG_CONFIG_HOME: tempFolder() };
  for (const name of ["run 1", "run 2"]) {
    const game = await playwright._electron.launch({ executablePath: file, args: launchOptions().args, env });
    const page = await game.firstWindow();
    await page.waitForFunction(() => window.diorama?.game.tick > 2);
    const seen = await page.evaluate(() => [document.title, typeof require, window.diorama.game.world.byId("a").name]);
    expect(seen).toEqual(["Moon Base", "undefined", name]);
    await game.close();
  }
});
