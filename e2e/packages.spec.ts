// Each way of installing Diorama, tried away from the checkout.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { build } from "vite";
import { root } from "../scripts/shell.mjs";
import { tempFolder } from "../test-support/projects.mjs";
import { serveFolder } from "../test-support/sites.mjs";
import { Editor, startBackend } from "./support/editor.ts";
import { pixelsOf } from "./support/pixels.ts";

test.describe.configure({ timeout: 600_000 });

const NOT_SOURCE = [".git", "node_modules", "dist", "release", "test-results"];
const tool = (name) => join(root, "node_modules", ".bin", name);
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** Makes an npm project that depends on Diorama, and returns its folder. */
function install(source) {
  const folder = tempFolder();
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  run(folder, "npm", "install", "--prefer-offline", "--no-audit", source);
  return folder;
}

async function doMainJob(page, command) {
  const folder = tempFolder();
  const diorama = (...args) => run(folder, process.execPath, command, ...args);
  diorama("new", "game");
  cpSync(join(root, "assets", "icons", "icon.png"), join(folder, "game", "assets", "icon.png"));
  writeFileSync(join(folder, "game", "assets", "wedge.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const { assets, problems } = JSON.parse(diorama("import", "game", "--json"));
  expect([problems, assets.filter(({ status }) => status !== "imported")]).toEqual([[], []]);
  writeFileSync(join(folder, "game", "assets", "wrong.ts"), 'import { Vec3 } from "diorama";\nnew Vec3("x");');
  expect(JSON.parse(diorama("check", "game", "--json")).problems).toMatchObject([{ path: "wrong.ts", line: 2 }]);

  const { address, backend } = await startBackend(join(folder, "game"), command);
  try {
    const editor = new Editor(page);
    await page.goto(address);
    await editor.entity("Gem").click();
    await editor.setField("Position X", 0.625);
    await editor.save();
  } finally {
    backend.kill();
  }
  diorama("export", "game", "--target", "html", "--out", "game.html");
  await page.goto(pathToFileURL(join(folder, "game.html")).href);
  await page.waitForFunction(() => window.diorama?.game.tick > 0);
  const places = await page.evaluate(() =>
    [...window.diorama.game.world.entities.values()].map((entity) => entity.transform.position.x),
  );
  expect(places).toContain(0.625);
  return join(folder, "game");
}

test("the packed file does the main job, and its engine works in a plain Vite app", async ({ page }) => {
  const packs = tempFolder();
  run(root, "npm", "pack", "--ignore-scripts", "--pack-destination", packs);
  const app = install(join(packs, readdirSync(packs)[0]));
  const command = join(app, "node_modules", ".bin", "diorama");
  const project = await doMainJob(page, command);

  cpSync(join(root, "examples", "vite-app"), app, { recursive: true });
  run(app, command, "export", project, "--target", "web", "--out", "public/game");
  run(app, tool("tsc"), "main.ts", "--noEmit", "--strict", "--module", "preserve", "--target", "es2023");
  await build({ root: app, configFile: false, logLevel: "error" });
  const code = readdirSync(join(app, "dist", "assets")).map((name) => readFileSync(join(app, "dist", "assets", name)));
  for (const unused of ["AudioContext", '"tilemap"', "`tilemap`", "rapier"]) {
    expect(code.join("").includes(unused), unused).toBe(false);
  }

  const server = await serveFolder(join(app, "dist"));
  await page.setViewportSize({ width: 320, height: 180 });
  const count = async (test) => (await pixelsOf(page)).count(test);
  await page.goto(server.origin);
  await expect.poll(() => count(([red, green, blue]) => red > green + 30 && green > blue + 20)).toBeGreaterThan(2000);
  await page.goto(`${server.origin}/index.html#exported`);
  await expect.poll(() => count(([red, green, blue]) => green > red + 20 && green > blue + 20)).toBeGreaterThan(2000);
  server.close();
});

test("an install from a git URL does the main job", async ({ page }) => {
  const repository = tempFolder();
  cpSync(root, repository, {
    recursive: true,
    filter: (file) => file === root || !NOT_SOURCE.includes(basename(file)),
  });
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "All");
  await doMainJob(page, join(install(`git+${pathToFileURL(repository)}`), "node_modules", ".bin", "diorama"));
});

test("the backend of the packaged editor does the main job", async ({ page }) => {
  test.skip(process.platform !== "linux", "The stand-in for Electron is laid out as on Linux.");
  const [standIn, release] = [tempFolder(), tempFolder()];
  mkdirSync(join(standIn, "resources"));
  writeFileSync(join(standIn, "electron"), "stand-in");
  run(root, tool("electron-builder"), "--dir", `-c.electronDist=${standIn}`, `-c.directories.output=${release}`);
  const unpacked = join(
    release,
    readdirSync(release).find((name) => name.endsWith("-unpacked")),
  );
  expect(existsSync(join(unpacked, "diorama"))).toBe(true);
  await doMainJob(page, join(unpacked, "resources", "app", "dist", "main", "cli.js"));
});
