import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { ANCHORS } from "../engine/canvas/anchors.ts";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { openGame, stepTo } from "./support/game.ts";
import { isNear, pixelsOf } from "./support/pixels.ts";

const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
/** 60 pixels a metre at a height of 600. */
const camera = {
  components: { transform: { position: [0, 0, 10] }, camera: { projection: "orthographic", background: "color" } },
};
const script = (body) => `import { Script } from "diorama";\nexport default class extends Script() {\n${body}\n}`;
const scripted = (asset, components = {}) => ({ components, scripts: [{ source: { asset } }] });

/** The box around the pixels of a colour, as [left, top, right, bottom]. */
function boundsOf({ count, width }, color) {
  const box = [Infinity, Infinity, 0, 0];
  count((pixel, offset) => {
    if (!isNear(pixel, color)) return;
    const [x, y] = [(offset / 4) % width, Math.floor(offset / 4 / width)];
    box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1));
  });
  return box;
}

async function look(page) {
  const pixels = await pixelsOf(page);
  return { ...pixels, pixel: (x, y) => pixels.at((x + 0.5) / pixels.width, (y + 0.5) / pixels.height) };
}

test("all nine anchors hold at two sizes, for draw and for UI elements", async ({ page }) => {
  const shade = (at) => (at + 1) * 25;
  const hex = (at) => shade(at).toString(16);
  const elements = ANCHORS.map((anchor, at) => [
    anchor,
    { components: { ui: { anchor, size: [6, 6] }, image: { color: `#00${hex(at)}00` } } },
  ]);
  const marks = ANCHORS.map((anchor, at) => `c.setAnchor("${anchor}"); c.rect(-10, -10, 20, 20, "#${hex(at)}0000");`);
  const project = makeProject({
    "marks.ts": script(`draw(c) { ${marks.join("\n")} c.setAnchor("top-right"); c.rect(-20, 20, 1, 1, "blue"); }`),
    ...mainScene({ marks: scripted("marks.ts"), ...Object.fromEntries(elements) }),
  });
  await openGame(page, project);
  for (const [tick, [width, height]] of [
    [800, 600],
    [420, 700],
  ].entries()) {
    await page.setViewportSize({ width, height });
    await stepTo(page, tick + 1);
    const pixels = await look(page);
    expect(boundsOf(pixels, BLUE)).toEqual([width - 20, 20, width - 19, 21]);
    for (const [at, anchor] of ANCHORS.entries()) {
      const [across, down] = [(at % 3) / 2, Math.floor(at / 3) / 2];
      const [x, y] = [across * width, down * height];
      const mark = [Math.max(0, x - 10), Math.max(0, y - 10), Math.min(width, x + 10), Math.min(height, y + 10)];
      expect(boundsOf(pixels, [shade(at), 0, 0]), anchor).toEqual(mark);
      const [left, top] = [x - across * 6, y - down * 6];
      expect(boundsOf(pixels, [0, shade(at), 0]), anchor).toEqual([left, top, left + 6, top + 6]);
    }
  }
});

test("draw has shapes, images and function shaders, in order with the sprites", async ({ page }) => {
  const frame = new PNG({ width: 3, height: 3 });
  for (let at = 0; at < 9; at++) frame.data.set([...(at === 0 ? RED : at === 4 ? BLUE : GREEN), 255], at * 4);
  const sprite = (x, z) => ({ components: { transform: { position: [x, -4, z] }, sprite: { tint: "#00ff00" } } });
  const project = makeProject({
    "frame.png": PNG.sync.write(frame),
    "art.ts": script(`draw(c) {
      const calls = (globalThis.calls ??= { cached: 0, live: 0 });
      c.rect(-2, -4.25, 4, 0.5, "red");
      c.image((u, v) => (v < 0.5 ? "#fff" : "#00f"), 4, -4, 2, 2);
      c.setAnchor("top-left");
      c.image((u, v) => { calls.cached++; return [u, v, 0]; }, 0, 0, 4, 5, { cache: "ramp" });
      c.image(() => { calls.live++; return [1, 1, 1, 0.5]; }, 10, 0, 10, 10, { resolution: [1, 1] });
      c.circle(100, 100, 40, { color: "red", stroke: 10 });
      c.line(200, 60, 280, 140, { color: "lime", width: 10 });
      c.polygon([[300, 60], [380, 60], [380, 140], [340, 80], [300, 140]], "blue");
      c.image("frame.png", 400, 60, 100, 80, { border: [1, 1, 1, 1], borderScale: 10 });
    }`),
    "broken.ts": script(
      "ticks = 0; update() { globalThis.ticks = ++this.ticks; } draw(c) { c.rect(0, 0, 1, 1, 'rde'); }",
    ),
    ...mainScene({
      camera,
      art: scripted("art.ts"),
      broken: scripted("broken.ts"),
      back: sprite(-1, -1),
      front: sprite(1, 1),
    }),
  });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.setViewportSize({ width: 800, height: 600 });
  await openGame(page, project);
  await stepTo(page, 1);
  const { pixel } = await look(page);

  await test.step("u is x / width and v is y / height, and a cached shader runs once", async () => {
    expect([pixel(0, 0), pixel(3, 0), pixel(1, 4)]).toEqual([BLACK, [191, 0, 0], [64, 204, 0]]);
    expect(isNear(pixel(15, 5), [128, 128, 128])).toBe(true);
    expect([pixel(700, 440), pixel(700, 520)]).toEqual([WHITE, BLUE]);
    const { cached, live } = await page.evaluate(() => calls);
    expect(cached).toBe(20);
    expect(live).toBeGreaterThan(1);
  });
  await test.step("shapes and a nine-slice", () => {
    expect([pixel(100, 100), pixel(135, 100), pixel(135, 135)]).toEqual([BLACK, RED, BLACK]);
    expect([pixel(240, 100), pixel(240, 112)]).toEqual([GREEN, BLACK]);
    expect([pixel(340, 70), pixel(340, 100), pixel(376, 120)]).toEqual([BLUE, BLACK, BLUE]);
    expect([pixel(408, 68), pixel(412, 68), pixel(412, 72), pixel(492, 132)]).toEqual([RED, GREEN, BLUE, GREEN]);
  });
  await test.step("it lies between sprites by its entity's depth", () => {
    expect([pixel(340, 540), pixel(340, 515), pixel(460, 540)]).toEqual([RED, GREEN, GREEN]);
  });
  await test.step("a draw that throws is reported once, and the simulation goes on as before", async () => {
    await stepTo(page, 5);
    expect(await page.evaluate(() => ticks)).toBe(5);
    expect(errors).toEqual([expect.stringMatching(/broken\.ts.*"rde" is no colour/)]);
  });
});

test("text stands in the world, and survives a full atlas and a lost context", async ({ page }) => {
  const project = makeProject({
    "churn.ts": script(`draw(c) {
      c.setAnchor("top-left");
      c.text("WM@" + this.game.tick, 0, 1000, { size: 300 + this.game.tick * 4 });
    }`),
    ...mainScene({
      camera,
      churn: scripted("churn.ts"),
      sign: { components: { worldText: { text: "I", size: 8, color: "#ff0000" } } },
      cover: { components: { transform: { position: [0, 0, 1] }, sprite: { tint: "#00ff00" } } },
      label: { components: { ui: { anchor: "top-left" }, text: { text: "Score 120" } } },
    }),
  });
  await page.setViewportSize({ width: 400, height: 300 });
  await openGame(page, project);
  await stepTo(page, 1);
  const first = await look(page);
  expect([first.pixel(200, 100), first.pixel(200, 150)]).toEqual([RED, GREEN]);
  expect(first.count((color) => isNear(color, WHITE))).toBeGreaterThan(100);

  const pages = await page.evaluate(() =>
    Array.from({ length: 30 }, () => {
      diorama.game.step();
      diorama.advance(0);
      return diorama.renderer.gl.info.memory.textures;
    }),
  );
  expect(pages.some((count, at) => count < pages[at - 1])).toBe(true);
  expect((await look(page)).countDifferent(first)).toBe(0);

  await page.evaluate(async () => {
    const { canvas, renderer } = diorama;
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    renderer.gl.forceContextLoss();
    await next("webglcontextlost");
    renderer.gl.forceContextRestore();
    await next("webglcontextrestored");
    diorama.advance(0);
  });
  expect((await look(page)).countDifferent(first)).toBe(0);
});

test.describe("on a dense touch screen", () => {
  test.use({ deviceScaleFactor: 2, hasTouch: true, viewport: { width: 400, height: 300 } });

  test("text is sharp in the project's font, and controls take touches, keys and typing", async ({ page }) => {
    const label = (y, text) => ({ components: { ui: { anchor: "top-left", position: [10, y] }, text } });
    const row = (order, components) => ({
      parent: "menu",
      order,
      components: { ui: { size: [160, 40] }, ...components },
    });
    const font = "node_modules/@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2";
    const project = makeProject({
      "mono.woff2": readFileSync(font),
      "menu.ts": script(`start() { this.game.paused = true; globalThis.heard = []; }
        onPress(button) { heard.push(button.id); }
        onSubmit(box, text) { heard.push(text); }`),
      ...mainScene({
        own: label(0, { text: "iiiiiiiiii", size: 20, color: "#ff0000", font: { asset: "mono.woff2" } }),
        stem: label(40, { text: "I", size: 60, color: "#00ff00" }),
        joined: label(120, { text: "ببببب", size: 30, color: "#0000ff" }),
        menu: scripted("menu.ts", { ui: { anchor: "top-right", menu: true }, layout: { gap: 0 } }),
        play: row("a0", { button: {}, text: { text: "Play" } }),
        name: row("a1", { textBox: {} }),
      }),
    });
    await openGame(page, project, "seed=1");
    const pixels = await look(page);
    const [left, , right] = boundsOf(pixels, RED);
    expect(right - left).toBeGreaterThan(9 * 0.6 * 20 * 2);
    // Enlarged text would have two or more soft pixels on each side of a stem.
    const across = (y, channel) => Array.from({ length: 300 }, (_, x) => pixels.pixel(x, y)[channel]);
    expect(across(150, 1).filter((green) => green > 0 && green < 255).length).toBeLessThanOrEqual(2);
    expect(across(150, 1).filter((green) => green === 255).length).toBeGreaterThan(8);
    // Arabic letters join, so some row of pixels is unbroken from end to end.
    const [from, top, to, bottom] = boundsOf(pixels, BLUE);
    const inked = Array.from(
      { length: bottom - top },
      (_, y) =>
        across(top + y, 2)
          .join()
          .split("255").length - 1,
    );
    expect(Math.max(...inked)).toBeGreaterThan((to - from) * 0.85);

    await page.touchscreen.tap(320, 20);
    await page.keyboard.press("ArrowDown");
    await expect(page.getByRole("textbox")).toBeFocused();
    await page.keyboard.type("Zoe x");
    await page.keyboard.press("Backspace");
    await page.keyboard.insertText("名前");
    for (const key of ["Enter", "Shift+Tab", "Space"]) await page.keyboard.press(key);
    await expect.poll(() => page.evaluate(() => heard)).toEqual(["play", "Zoe 名前", "play"]);
  });
});
