import { PNG } from "pngjs";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { openGame, stepTo } from "./support/game.ts";
import { BLACK, BLUE, GREEN, isNear, pixelsOf, RED, WHITE } from "./support/pixels.ts";

/** One still, solid square that lasts two seconds. */
const PLAIN = {
  rate: 0,
  bursts: [{ count: 1 }],
  ending: "stop",
  lifetime: [2, 2],
  speed: [0, 0],
  spread: 0,
  size: [0.4, 0.4],
  dot: "square",
  colorOverLife: [{ at: 0, color: "#ffffff" }],
};
const emitter = (x, y, particles, more = {}) => ({
  components: { transform: { position: [x, y, 0] }, particles: { ...PLAIN, ...particles } },
  ...more,
});
const ramp = (key, from, to) => [from, to].map((value, at) => ({ at, [key]: value }));

function strip(colors) {
  const png = new PNG({ width: colors.length * 4, height: 4 });
  for (let at = 0; at < colors.length * 16; at++) png.data.set([...colors[(at >> 2) % colors.length], 255], at * 4);
  return PNG.sync.write(png);
}

test("particles move, change and blend as their fields say, in one draw each", async ({ page }) => {
  const mover = { scripts: [{ source: { asset: "slide.ts" } }] };
  const emitters = {
    thrown: emitter(-4, 3, { speed: [2, 2], direction: [1, 0, 0], gravity: [0, -2, 0] }),
    dragged: emitter(-4, 4, { speed: [4, 4], direction: [1, 0, 0], drag: 2 }),
    fading: emitter(0, 4, { colorOverLife: ramp("color", "#ff0000", "#0000ff"), sizeOverLife: ramp("value", 1, 5) }),
    left: emitter(2, 4, { tint: "#ff0000" }, mover),
    carried: emitter(2, 3, { tint: "#00ff00", space: "local" }, mover),
    added: emitter(-4, 0, { bursts: [{ count: 2 }], tint: "#404040", blend: "additive" }),
    veiled: emitter(-3, 0, { bursts: [{ count: 2 }], tint: "#ffffff80" }),
    sheet: emitter(-2, 0, { image: { asset: "strip.png" } }),
    shaded: emitter(-1, 0, { material: { asset: "aging.material" }, tint: "#0000ff" }),
    unlit: emitter(0, 0, { material: { asset: "unlit.material" }, tint: "#00ff00" }),
    streak: emitter(1, 0, { speed: [2, 2], direction: [1, 0, 0], stretch: 1 }),
    ring: emitter(-3, -3, { bursts: [{ count: 20000 }], shape: "sphere", flat: true, hollow: true, radius: 1 }),
    box: emitter(2, -3, { bursts: [], rate: 4000, ending: "loop", lifetime: [0.2, 0.2], shape: "box", box: [3, 1, 1] }),
  };
  const project = makeProject({
    "strip.png": strip([RED, GREEN, BLUE]),
    "strip.png.meta": {
      version: 1,
      id: crypto.randomUUID(),
      path: "strip.png",
      settings: { sheet: "grid", cell: [4, 4] },
    },
    "slide.ts": `import { Script } from "diorama";
      export default class extends Script() { update(dt: number) { this.transform.position.x += 2 * dt; } }`,
    "aging.frag": `#include <diorama/sprite>
      in vec2 vUv; out vec4 color; void main() { color = spriteColor(vUv); color.r = step(0.4, particleLife().x); }`,
    "aging.program": { version: 1, fragment: [{ asset: "aging.frag" }] },
    "aging.material": { version: 1, program: { asset: "aging.program" } },
    "unlit.material": { version: 1, program: { asset: "builtin/unlit" }, uniforms: { albedo: "#ffffff" } },
    ...mainScene({
      ...emitters,
      unseen: emitter(50, 0, {}),
      camera: {
        components: {
          transform: { position: [0, 0, 10] },
          camera: { projection: "orthographic", height: 10, background: "color", color: "#000000" },
        },
      },
    }),
  });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.setViewportSize({ width: 300, height: 300 });
  await openGame(page, project);
  await stepTo(page, 60);
  const pixels = await pixelsOf(page);
  const expected = {
    thrown: [-2, 2, WHITE],
    dragged: [-4 + 2 * (1 - Math.exp(-2)), 4, WHITE],
    "half its life, at three times the size": [0.5, 4.5, [128, 0, 128]],
    "and no larger": [0.7, 4, BLACK],
    left: [2, 4, RED],
    carried: [4, 3, GREEN],
    added: [-4, 0, [128, 128, 128]],
    veiled: [-3, 0, [192, 192, 192]],
    sheet: [-2, 0, GREEN],
    shaded: [-1, 0, [255, 0, 255]],
    unlit: [0, 0, GREEN],
    streak: [4.1, 0, WHITE],
    "ring's rim": [-3, -2, WHITE],
    "ring's middle": [-3, -3, BLACK],
    "box's corner": [3.4, -3.4, WHITE],
    "outside the box": [2, -2.1, BLACK],
  };
  for (const [name, [x, y, color]] of Object.entries(expected)) {
    const found = pixels.at(0.5 + x / 10, 0.5 - y / 10);
    expect.soft(isNear(found, color, 6), `${name} is ${found}`).toBe(true);
  }
  expect(await page.evaluate(() => diorama.renderer.gl.info.render.calls)).toBe(Object.keys(emitters).length);

  await test.step("a restored game shows the same particles", async () => {
    await page.evaluate(() => Object.assign(window, { saved: diorama.game.snapshot() }) && 0);
    await stepTo(page, 130);
    expect((await pixelsOf(page)).count((color, at) => at < 300 * 200 * 4 && !isNear(color, BLACK))).toBe(0);
    await page.evaluate(() => diorama.game.restore(saved));
    await stepTo(page, 60);
    expect((await pixelsOf(page)).countDifferent(pixels)).toBe(0);
  });
  expect(errors).toEqual([]);
});

test("a selected emitter previews, and follows its edits", async ({ editor }) => {
  const fountain = emitter(0, 0, { rate: 200, ending: "loop", speed: [1, 3], spread: 40, tint: "#ff00ff" });
  await editor.open(makeProject(mainScene({ fountain: { name: "Fountain", ...fountain } })));
  const shown = async () => (await pixelsOf(editor.viewport)).count((color) => isNear(color, [255, 0, 255], 30));
  await editor.entity("Fountain").click();
  await expect.poll(shown).toBeGreaterThan(500);
  await editor.setField("Size min", 0);
  await editor.setField("Size max", 0);
  await expect.poll(shown).toBe(0);
});
