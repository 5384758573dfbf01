import { expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { mainScene, makeProject, writeSettings } from "../test-support/projects.mjs";
import { openGame, stepTo } from "./support/game.ts";
import { BLACK, BLUE, GREEN, isNear, pixelsOf, RED, WHITE } from "./support/pixels.ts";

function image(width, height, colorAt) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++)
    png.data.set([...colorAt(at % width, Math.floor(at / width)), 255].slice(0, 4), at * 4);
  return PNG.sync.write(png);
}
const meta = (path, settings) => ({ [`${path}.meta`]: { version: 1, id: crypto.randomUUID(), path, settings } });
const placed = (position, components) => ({ components: { transform: { position }, ...components } });
const camera = placed([0, 0, 10], { camera: { projection: "orthographic", height: 10, background: "color" } });

/** Runs code in the game with each entity at hand by id, draws one frame, and reads it by world position. */
async function after(page, code = "") {
  await page.evaluate(`{
    const { game } = diorama, at = (id) => game.world.byId(id).transform.position;
    const get = (id, name) => game.world.byId(id).get(game.components.get(name));
    ${code}; diorama.advance(0); }`);
  const pixels = await pixelsOf(page);
  return {
    ...pixels,
    shows: (x, y, color) =>
      expect(
        pixels.at(0.5 + x / 10, 0.5 - y / 10).map((c) => Math.round(c / 8)),
        `at ${x}, ${y}`,
      ).toEqual(color.map((c) => Math.round(c / 8))),
  };
}

test.use({ viewport: { width: 300, height: 300 } });

test("sprites", async ({ page }) => {
  const quarters = { asset: "quarters.png" };
  const many = Array.from({ length: 12 }, (_, at) => [`${at}.png`, image(2, 2, () => [at * 16, 64, 0])]);
  const project = makeProject({
    "quarters.png": image(100, 100, (x, y) => (y < 50 ? (x < 50 ? RED : GREEN) : x < 50 ? BLUE : WHITE)),
    ...Object.fromEntries(many),
    "swap.frag":
      "#include <diorama/sprite>\nuniform float amount; in vec2 vUv; out vec4 color;\nvoid main() { color = spriteColor(vUv); color = mix(color, color.bgra, amount); }",
    "swap.program": { version: 1, fragment: [{ asset: "swap.frag" }] },
    "swap.material": { version: 1, program: { asset: "swap.program" } },
    "glass.material": {
      version: 1,
      program: { asset: "builtin/unlit" },
      blend: "alpha",
      uniforms: { albedo: "#ffffff" },
    },
    ...mainScene({
      camera,
      first: { order: "a0", ...placed([0, -0.1, 0], { sprite: { tint: "#ff0000" } }) },
      second: { order: "a1", ...placed([0, 0.1, 0], { sprite: { tint: "#00ff00" } }) },
      glass: placed([0, 0, -2], {
        mesh: { mesh: { asset: "builtin/quad" } },
        material: { material: { asset: "glass.material" } },
      }),
      pivoted: placed([-4, 3, 0], { sprite: { image: quarters, pivot: [0, 0] } }),
      flipped: placed([-1, 3.5, 0], { sprite: { image: quarters, flipX: true, tint: "#ff00ff" } }),
      tiled: placed([1, 3, 0], { sprite: { image: quarters, pivot: [0, 0], size: [3, 1], tiled: true } }),
      far: placed([-3, 0, 0], { sprite: { tint: "#0000ff", parallax: [0.5, 0.5] } }),
      shaded: placed([3, 0, 0], { sprite: { image: quarters }, material: { material: { asset: "swap.material" } } }),
      ...Object.fromEntries(
        many.map(([asset], at) => [
          asset,
          placed([at / 2 - 3, -4, 0], { sprite: { image: { asset }, size: [0.5, 0.5] } }),
        ]),
      ),
    }),
  });
  await openGame(page, project);
  await stepTo(page, 1);

  await test.step("pivot, flip, tint and tiling", async () => {
    const { shows } = await after(page);
    shows(-3.75, 3.75, RED);
    shows(-3.25, 3.25, WHITE);
    shows(-0.75, 3.75, RED);
    shows(-1.25, 3.25, [255, 0, 255]);
    for (const x of [1.75, 2.75, 3.75]) shows(x, 3.75, GREEN);
    for (const at of many.keys()) shows(at / 2 - 3, -4, [at * 16, 64, 0]);
    expect(await page.evaluate(() => diorama.renderer.gl.info.render.calls)).toBeLessThanOrEqual(6);
  });
  await test.step("ties go by the tree, or by y, and a change of depth shows in the same frame", async () => {
    (await after(page)).shows(0, 0, GREEN);
    (await after(page, 'get("camera", "camera").sorting = "y"')).shows(0, 0, RED);
    (await after(page, 'at("second").z = 1')).shows(0, 0, GREEN);
    (await after(page, 'at("second").z = -3; at("glass").z = 0.5')).shows(0, 0, WHITE);
    (await after(page, 'at("glass").z = -1')).shows(0, 0, RED);
  });
  await test.step("a material's uniforms are live", async () => {
    (await after(page)).shows(2.75, 0.25, RED);
    (await after(page, 'get("shaded", "material").uniforms.amount = 1')).shows(2.75, 0.25, BLUE);
  });
  await test.step("parallax", async () => {
    const { shows } = await after(page, 'at("camera").x = -4');
    shows(4, 0, RED);
    shows(-1, 0, BLUE);
  });
  await test.step("in perspective, the nearer one covers the other from either side", async () => {
    (await after(page, 'at("camera").x = 0; get("camera", "camera").projection = "perspective"')).shows(0, 0, RED);
    (await after(page, 'at("camera").z = -10; game.world.byId("camera").transform.rotation.y = 180')).shows(
      0,
      0,
      GREEN,
    );
  });
});

test("tiles and the design resolution", async ({ page }) => {
  // The middle one of the first three rows is green among red. Below is a terrain whose frames tell their number.
  const colorAt = (x, y) => {
    const frame = Math.floor(y / 10) * 3 + Math.floor(x / 10);
    return frame === 4 ? GREEN : frame < 9 ? RED : [0, 0, (frame - 8) * 16];
  };
  const tileset = { asset: "tiles.png" };
  const rows = Object.fromEntries(Array.from({ length: 600 }, (_, y) => [`y=${y - 300}`, "@-300 4*600"]));
  const project = makeProject({
    "tiles.png": image(30, 70, colorAt),
    ...meta("tiles.png", { sheet: "grid", cell: [10, 10], terrains: [{ name: "sea", first: 9, corners: 18 }] }),
    ...mainScene({
      camera,
      field: placed([0, 0, 0], { tilemap: { tileset, rows } }),
      sea: {
        enabled: false,
        ...placed([0, 0, 1], { tilemap: { tileset, rows: { "y=2": "sea*2", "y=1": "sea*3", "y=0": "sea*3" } } }),
      },
    }),
  });
  writeSettings(project, { screen: { scaling: "integer", resolution: [100, 100] } });
  await openGame(page, project);
  await stepTo(page, 1);

  await test.step("no seam shows at any zoom, turn or place, even where chunks meet", async () => {
    for (const [zoom, turn] of [
      [23.7, 0],
      [3.1, 0],
      [1, 0],
      [0.77, 17],
      [0.31, 0],
      [0.06, 45],
    ]) {
      const code = `get("camera", "camera").zoom = ${zoom}; at("camera").set(126.013, -125.987); game.world.byId("camera").transform.rotation.z = ${turn}`;
      expect(
        (await after(page, code)).count((color) => !isNear(color, GREEN, 1)),
        `at a zoom of ${zoom}`,
      ).toBe(0);
    }
  });
  await test.step("a terrain takes edges, corners and inner corners", async () => {
    const reset =
      'get("camera", "camera").zoom = 1; at("camera").set(0, 0); game.world.byId("camera").transform.rotation.z = 0';
    const { shows } = await after(page, `${reset}; game.world.byId("sea").enabled = true`);
    const cases = [
      [0.5, 2.5, 1],
      [1.5, 2.5, 3],
      [0.5, 1.5, 4],
      [1.25, 1.25, 5],
      [1.75, 1.75, 10],
      [1.5, 0.5, 8],
      [2.5, 0.5, 9],
    ];
    for (const [x, y, frame] of cases) shows(x, y, [0, 0, frame * 16]);
  });
  await test.step("bars frame a whole multiple of the design", async () => {
    await page.setViewportSize({ width: 360, height: 250 });
    const { count, at } = await after(page, "game.step()");
    expect([count((color) => !isNear(color, BLACK)), at(79.5 / 360), at(80.5 / 360)]).toEqual([
      200 * 200,
      BLACK,
      GREEN,
    ]);
  });
});
