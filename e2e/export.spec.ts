import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { unzipSync } from "fflate";
import { root } from "../scripts/shell.mjs";
import { diorama, exportHtml, mainScene, makeProject, tempFolder, writeSettings } from "../test-support/projects.mjs";
import { serveFolder } from "../test-support/sites.mjs";
import { openGame, stepTo } from "./support/game.ts";
import { isNear, pixelsOf } from "./support/pixels.ts";

test.use({ viewport: { width: 320, height: 180 } });

const sites = tempFolder();
let server: Awaited<ReturnType<typeof serveFolder>>;
test.beforeAll(async () => {
  server = await serveFolder(sites);
});
test.afterAll(() => server.close());

function exportTo(project, target, path) {
  expect(diorama("export", project, "--target", target, "--out", join(sites, path), "--json").json.problems).toEqual(
    [],
  );
}

/** Collects all that goes wrong in a page and its frames. */
function troubleIn(page) {
  const trouble = [];
  page.on("pageerror", ({ message }) => trouble.push(message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("response", (response) => response.status() >= 400 && trouble.push(response.url()));
  return trouble;
}

const cube = (albedo, scripts?) => ({
  camera: { components: { transform: { position: [0, 0, 2] }, camera: { background: "color" } } },
  cube: {
    components: { mesh: {}, material: { material: { asset: "builtin/unlit" }, uniforms: { albedo } } },
    scripts,
  },
});

for (const template of readdirSync(join(root, "assets", "templates"))) {
  test(`the ${template} template plays alike in every web target`, async ({ page }) => {
    const trouble = troubleIn(page);
    const project = makeProject({}, template);
    for (const target of ["web", "html", "zip"]) exportTo(project, target, `${template}/game.${target}`);
    mkdirSync(join(sites, template, "unzipped"));
    for (const [name, bytes] of Object.entries(unzipSync(readFileSync(join(sites, template, "game.zip"))))) {
      writeFileSync(join(sites, template, "unzipped", name), bytes);
    }
    const seen = [];
    const served = ["game.web/index.html", "unzipped/"].map((path) => `${server.origin}/${template}/${path}`);
    for (const address of [pathToFileURL(join(sites, template, "game.html")), ...served]) {
      await page.goto(`${address}?paused&seed=1`);
      await page.waitForFunction(() => window.diorama);
      await stepTo(page, 30);
      seen.push({ picture: await pixelsOf(page), checksum: await page.evaluate(() => window.diorama.game.checksum()) });
    }
    const [{ picture, checksum }] = seen;
    expect(picture.count((color) => !isNear(color, picture.at(0, 0)))).toBeGreaterThan(5000);
    for (const other of seen) expect([other.checksum, other.picture.countDifferent(picture)]).toEqual([checksum, 0]);
    expect(trouble).toEqual([]);
  });
}

test("in another site's frame with no storage, a game runs and its keys never scroll the host", async ({ page }) => {
  const trouble = troubleIn(page);
  const project = makeProject({
    ...mainScene(cube("#00ff00", [{ source: { asset: "keys.ts" } }])),
    "keys.ts": `import { Script, save, saved } from "diorama";
      export default class Keys extends Script() {
        onKeyUp() { save(this, "keys", saved(this, "keys", 0) + 1); this.entity.name = "keys " + saved(this, "keys", 0); }
      }`,
  });
  exportTo(project, "web", "portal/games/42/build");
  const game = `${server.origin.replace("127.0.0.1", "localhost")}/portal/games/42/build/index.html`;
  const host = `<link rel="icon" href="data:,"><body style="height:5000px"><iframe src="${game}"></iframe>`;
  writeFileSync(join(sites, "portal", "index.html"), host);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await page.goto(`${server.origin}/portal/`);
  const frame = page.frame({ url: game });
  await frame.waitForFunction(() => window.diorama);
  await page.locator("iframe").click();
  for (const key of ["Space", "ArrowDown", "PageDown"]) await page.keyboard.press(key);
  await frame.waitForFunction(() => window.diorama.game.world.byId("cube").name === "keys 3");
  expect((await pixelsOf(page.locator("iframe"))).at()).toEqual([0, 255, 0]);
  expect([await page.evaluate(() => scrollY), trouble]).toEqual([0, []]);
});

test("the player shows progress, fills the window, goes full screen and takes touches", async ({ browser }) => {
  const project = makeProject({
    ...mainScene(cube("#ff0000", [{ source: { asset: "tap.ts" }, fields: { data: { asset: "big.png" } } }])),
    "big.png": readFileSync(join(root, "assets", "icons", "icon.png")),
    "tap.ts": `import { field, Script } from "diorama";
      export default class Tap extends Script({ data: field.asset("image") }) { onPointerDown() { this.entity.name = "tapped"; } }`,
  });
  exportTo(project, "web", "player");
  const page = await browser.newPage({ hasTouch: true, viewport: { width: 320, height: 180 } });
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const { assets } = JSON.parse(
    /manifest">(.*?)<\/script>/.exec(readFileSync(join(sites, "player/index.html"), "utf8"))[1],
  );
  await page.route(`**/${assets.find(({ kind }) => kind === "scene").file}`, (route) =>
    released.then(() => route.continue()),
  );
  await page.goto(`${server.origin}/player/`);
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.9/);
  release();
  await expect(page.getByRole("progressbar")).toBeHidden();

  await page.setViewportSize({ width: 200, height: 300 });
  await expect(page.locator("canvas")).toHaveAttribute("height", "300");
  await page.touchscreen.tap(100, 150);
  await page.waitForFunction(() => window.diorama.game.world.byId("cube").name === "tapped");
  await page.getByRole("button", { name: "Full screen" }).tap();
  await page.waitForFunction(() => document.fullscreenElement);
  await page.close();
});

test("a folder build opened from disk, and a browser with no WebGL 2, say what is wrong", async ({ page }) => {
  const project = makeProject();
  exportTo(project, "web", "from-disk");
  await page.goto(pathToFileURL(join(sites, "from-disk", "index.html")).href);
  await expect(page.getByRole("status")).toContainText("Put it on a web server, or export one file.");
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(`${server.origin}/from-disk/`);
  await expect(page.getByRole("status")).toContainText("This game needs WebGL 2");
});

test("text from the project stays text", async ({ page }) => {
  const text = `</script></title><!--<script>window.ran = "$&\${1}"</script><b>`;
  const project = makeProject({
    ...mainScene({ a: { name: text, scripts: [{ source: { asset: "a.ts" } }] } }),
    "a.ts": `import { Script } from "diorama";
      export default class A extends Script() { said = [${JSON.stringify(text)}, /<!--<script/u.test(${JSON.stringify(text)})];
        start() { this.entity.tags = this.said.map(String); } }`,
  });
  writeSettings(project, { title: text });
  await page.goto(pathToFileURL(exportHtml(project)).href);
  await page.waitForFunction(() => window.diorama?.game.tick > 0);
  const seen = await page.evaluate(() => {
    const { name, tags } = window.diorama.game.world.byId("a");
    return [document.title, name, ...tags, window.ran];
  });
  expect(seen).toEqual([text, text, text, "true", undefined]);
});

test("drawing resumes after the WebGL context is lost", async ({ page }) => {
  await openGame(page, makeProject({}, "starter"));
  await stepTo(page, 5);
  const before = await pixelsOf(page);
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const event = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    control.loseContext();
    await event("webglcontextlost");
    window.diorama.advance(0);
    control.restoreContext();
    await event("webglcontextrestored");
  });
  await stepTo(page, 5);
  expect((await pixelsOf(page)).countDifferent(before)).toBe(0);
});
