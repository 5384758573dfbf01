// The City scene in the editor, driven by real pointer and key events.

import { createHash } from "node:crypto";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { generateNKeysBetween } from "fractional-indexing";
import { root } from "../../scripts/shell.mjs";
import { diorama, mainScene, startBackend, tempFolder, writeAssets } from "../../test-support/projects.mjs";
import { boxesProject } from "../support/boxes.mjs";
import { SETTLE_MS } from "../support/pages.mjs";
import { median } from "../support/statistics.mjs";

const ROUNDS = 21;
const SAVES = 5;

/** With names, orders and scattered ids, as the editor would have made it, and with shadows. */
async function cityProject() {
  const project = await boxesProject("city");
  const { entities } = JSON.parse(readFileSync(join(project, "assets", "scenes", "main.scene"), "utf8"));
  entities.sun.components.light = {};
  const orders = generateNKeysBetween(null, null, Object.keys(entities).length);
  const idOf = (name) => createHash("md5").update(name).digest("hex").slice(0, 10);
  const records = Object.entries(entities).map(([name, record], at) => [
    idOf(name),
    { name, order: orders[at], ...record },
  ]);
  const outfile = join(tempFolder(), "formats.mjs");
  await build({ entryPoints: [join(root, "engine", "document", "formats.ts")], bundle: true, format: "esm", outfile });
  const { entityFormat } = await import(pathToFileURL(outfile).href);
  writeAssets(project, { "scenes/main.scene": entityFormat.print({ header: {}, records: new Map(records) }) });
  diorama("import", project);
  return project;
}

function watchDrawing() {
  const gl = WebGL2RenderingContext.prototype;
  const { clear, drawElementsInstanced } = gl;
  window.drawing = { clears: 0 };
  addEventListener("dblclick", ({ timeStamp }) => Object.assign(drawing, { askedAt: timeStamp }), true);
  gl.clear = function (mask) {
    drawing.clears++;
    clear.call(this, mask);
  };
  gl.drawElementsInstanced = function (...given) {
    // Thumbnails are drawn too, on a canvas outside the page.
    if (!drawing.firstAt && this.canvas.isConnected) drawing.firstAt = performance.now();
    drawElementsInstanced.apply(this, given);
  };
}

function watchSaving() {
  window.saving = new Promise((done) => {
    const isSaved = () => !document.querySelector('[aria-label="Unsaved changes"]');
    const watch = ({ timeStamp }) =>
      new MutationObserver(() => isSaved() && done(performance.now() - timeStamp)).observe(document.body, {
        childList: true,
        subtree: true,
      });
    addEventListener("keydown", watch, { capture: true, once: true });
  });
}

async function withEditor(browser, project, use) {
  const { address, backend } = await startBackend(project);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    await page.addInitScript(watchDrawing);
    await page.waitForTimeout(SETTLE_MS);
    await page.goto(address);
    return await use(page);
  } finally {
    await page.close();
    backend.kill();
  }
}

async function whenDrawn(page) {
  await page.waitForFunction(() => drawing.firstAt, null, { polling: 100 });
  return page.evaluate(() => drawing.firstAt);
}

export default async function largeScene({ browser }) {
  const project = await cityProject();
  const starting = await withEditor(browser, project, whenDrawn);
  renameSync(join(project, "assets", "scenes", "main.scene"), join(project, "assets", "city.scene"));
  writeAssets(project, mainScene({ camera: { components: { camera: {} } } }));
  diorama("import", project);
  return withEditor(browser, project, async (page) => {
    const file = page.getByRole("option", { name: "city.scene" });
    await file.waitFor();
    await page.waitForTimeout(SETTLE_MS);
    await file.dblclick();
    const opening = (await whenDrawn(page)) - (await page.evaluate(() => drawing.askedAt));
    return [
      { work: "50,000 entities: open the scene, until drawn", unit: "ms", diorama: opening, limit: 1500 },
      { work: "50,000 entities: load the editor with that scene, until drawn", unit: "ms", diorama: starting },
      ...(await handle(page)),
    ];
  });
}

async function handle(page) {
  const { mouse, keyboard } = page;
  const devtools = await page.context().newCDPSession(page);
  // The thread's own clock, which stands still while it waits for software GL.
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  const drawn = () =>
    devtools.send("Runtime.evaluate", {
      awaitPromise: true,
      expression: "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
    });
  const results = [];
  const time = async (work, act, prepare = () => {}) => {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await prepare(round);
      await drawn();
      const before = await busy();
      await act(round);
      await drawn();
      times.push((await busy()) - before);
    }
    results.push({ work: `50,000 entities: ${work}, main thread`, unit: "ms", diorama: median(times), limit: 16 });
  };
  const middleOf = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };

  const tree = await middleOf('[role="tree"][aria-label="Entities"]');
  await mouse.move(tree.x - 40, tree.y);
  await time("scroll the tree", () => mouse.wheel(0, 120));
  await time(
    "select",
    async () => {
      await mouse.down();
      await mouse.up();
    },
    (round) => mouse.move(tree.x - 40, tree.y + 24 * (round % 8)),
  );

  await keyboard.press("f");
  const view = await middleOf('[aria-label="Scene view"]');
  await mouse.move(view.x, view.y);
  for (let notch = 0; notch < 4; notch++) await mouse.wheel(0, 400);
  const field = page.getByLabel("Position Y", { exact: true });
  await time(
    "edit a field",
    () => keyboard.press("Enter"),
    (round) => field.fill(String(1 + round / 10)),
  );
  await time("undo", () => keyboard.press("ControlOrMeta+z"));
  if ((await field.inputValue()) !== "0") throw new Error("The edits were not all undone.");

  const arrow = await middleOf('[data-grip="Move Y"] .grip-solid');
  await mouse.move(arrow.x, arrow.y);
  await mouse.down();
  await time("one gizmo step", (round) => mouse.move(arrow.x, arrow.y - 6 - round * 2));
  await mouse.up();
  if ((await field.inputValue()) === "0") throw new Error("The gizmo moved nothing.");

  const saves = [];
  for (let round = 0; round < SAVES; round++) {
    await field.fill(String(round + 5));
    await keyboard.press("Enter");
    await page.getByRole("img", { name: "Unsaved changes" }).waitFor();
    await page.waitForTimeout(SETTLE_MS);
    await page.evaluate(watchSaving);
    await keyboard.press("ControlOrMeta+s");
    saves.push(await page.evaluate(() => saving));
    // The library takes in the saved file first.
    await page.waitForTimeout(4000);
  }
  results.push({ work: "50,000 entities: save", unit: "ms", diorama: median(saves), limit: 250 });

  const clears = await page.evaluate(() => drawing.clears);
  await page.waitForTimeout(2000);
  const idle = (await page.evaluate(() => drawing.clears)) - clears;
  return [...results, { work: "An idle editor, over 2 s", unit: "passes drawn", diorama: idle, limit: 0 }];
}
