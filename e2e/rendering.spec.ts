import { expect, test } from "@playwright/test";
import { BLACK, BLUE, boardCamera, GREEN, openBoard, pngOf, quad, shaded, unlit, WHITE } from "./support/board.ts";

// In sRGB, linear light of 0.25 is 137, of 0.283 is 145, of 0.5 is 188, and of 0.5625 is 198.

const light = (values, transform = {}, rest = {}) => ({ components: { transform, light: values }, ...rest });
const flat = (albedo, transform) => quad("flat", { albedo }, transform);
const grey = (level) => [level, level, level];
const BEHIND = `#include <diorama/scene>
    in vec3 vPosition; out vec4 color;
    void main() { color = vec4(sceneColor(screenUv()).gr, sceneDepth(screenUv()) - depthOf(vPosition), 1); }`;

test("materials shade, blend, cull and sort as worked out by hand", async ({ page }) => {
  const shiny = { specular: "#ffffff", shininess: 4 };
  const bumped = { ...shiny, normalMap: { asset: "tilted.png" } };
  const glass = (albedo, z) => quad("glass", { albedo }, { z });
  const files = {
    "half.png": pngOf(1, [grey(188)]),
    "tilted.png": pngOf(1, [[238, 128, 191]]),
    "screen.png": pngOf(1, [BLACK]),
    "flat.material": unlit(),
    "pbr.material": { version: 1, program: { asset: "builtin/pbr" } },
    "glass.material": unlit({ blend: "alpha" }),
    "add.material": unlit({ blend: "additive" }),
    "multiply.material": unlit({ blend: "multiply" }),
    "both.material": unlit({ cull: "none" }),
    "inside.material": unlit({ cull: "front" }),
    "over.material": unlit({ depthTest: "always" }),
    "xray.material": unlit({ depthTest: "hidden" }),
    "blue.material": unlit({ blend: "additive", uniforms: { albedo: "#0000ff" } }),
    "twice.material": unlit({ uniforms: { albedo: "#ff0000" }, nextPass: { asset: "blue.material" } }),
    ...shaded("behind", BEHIND),
  };
  const turned = { rotation: [0, 180, 0] };
  const tiles = {
    lit: quad(null, shiny),
    albedoMap: quad(null, { ...shiny, albedoMap: { asset: "half.png" } }),
    specularMap: quad(null, { ...shiny, specularMap: { asset: "half.png" } }),
    normalMap: quad(null, bumped),
    mirrored: quad(null, shiny, { scale: [-1, 1, 1] }),
    mirroredBumps: quad(null, bumped, { scale: [-1, 1, 1] }),
    dull: quad("pbr", { roughness: 1 }),
    metal: quad("pbr", { roughness: 1, metallic: 1 }),
    unlit: flat("#3fa9f5"),
    sorted: [glass("#ff000080", 2), glass("#0000ff80", 1), flat("#00ff00")],
    added: [quad("add", { albedo: "#ff0000" }, { z: 1 }), flat("#00ff00")],
    multiplied: [quad("multiply", { albedo: "#ffff00" }, { z: 1 }), flat("#00ffff")],
    back: quad("flat", {}, turned),
    both: quad("both", {}, turned),
    inside: [quad("inside", { albedo: "#00ff00" }, turned), quad("inside", {}, { z: 1 })],
    over: [quad("over", { albedo: "#00ff00" }), flat("#ff0000", { z: 1 })],
    xray: [quad("xray", { albedo: "#00ff00" }), flat("#ff0000", { z: 1 }), quad("xray", {}, { z: 2 })],
    twice: quad("twice"),
    behind: [quad("behind", {}, { z: 0.5 }), flat("#ff0000")],
    monitor: quad("flat", { albedoMap: { asset: "screen.png" } }),
  };
  const sun = { color: "#ff0000", specular: "#00ff00ff", ambient: "#0000bc", shadows: false };
  const board = await openBoard(page, files, tiles, {
    sun: light(sun, { rotation: [0, 60, 0] }),
    filmed: flat("#ff8000", { x: 100, y: 0.5, scale: [4, 1, 1] }),
    spy: {
      components: {
        transform: { position: [100, 0, 1] },
        camera: { background: "color", color: "#0080ff" },
        renderTexture: { image: { asset: "screen.png" }, width: 32, height: 32 },
      },
    },
  });
  const { expectColors, at } = await board.look();
  // Red is diffuse: cos 60° = 0.5. Green is specular: cos⁴ 30° = 0.5625. Blue is ambient.
  expectColors({
    lit: [188, 198, 188],
    albedoMap: [137, 198, 138],
    specularMap: [188, 145, 188],
    normalMap: [255, 198, 188],
    mirrored: [188, 198, 188],
    mirroredBumps: [0, 0, 188],
    unlit: [63, 169, 245],
    sorted: [128, 63, 64],
    added: [255, 255, 0],
    multiplied: GREEN,
    back: BLACK,
    both: WHITE,
    inside: GREEN,
    over: GREEN,
    xray: GREEN,
    twice: [255, 0, 255],
    behind: [0, 255, 188],
  });
  // A metal has no diffuse light, and mirrors 0.5 × 0.5 / 1.5 of the specular at full roughness.
  expect(Math.abs(at("dull")[0] - 188)).toBeLessThan(2);
  expectColors({ metal: [0, 113, 188] });
  expect([at("monitor", 0, 0.3), at("monitor", 0, -0.3)]).toEqual([
    [255, 128, 0],
    [0, 128, 255],
  ]);
});

const DISPLACED = `#include <diorama/mesh>
void main() { readVertex(); vPosition.y -= 1.0; gl_Position = toClip(vPosition); }`;
const HOLED = "in vec2 vUv; out vec4 color; void main() { if (vUv.x > 0.5) discard; color = vec4(1, 0, 0, 1); }";
const CUSTOM = `#include <diorama/surface>
#include <diorama/lights>
#include <diorama/fog>
out vec4 color;
void main() { color = vec4(applyFog(blinnPhong(vPosition, surfaceNormal(), vec3(1), vec3(0), 1.0), vPosition), 1); }`;

test("lights, shadows, fog, the sky and tone mapping reach custom programs, with no recompile", async ({ page }) => {
  const files = {
    ...shaded("wall", CUSTOM),
    ...shaded("caster", HOLED, { margin: 1 }, DISPLACED),
    "flat.material": unlit(),
    "faces.png": pngOf(6, Array(6).fill(GREEN)),
  };
  const off = { enabled: false };
  const board = await openBoard(
    page,
    files,
    { corner: [] },
    {
      camera: boardCamera({}, 9),
      wall: quad("wall", {}, { scale: [8, 8, 1] }),
      // It is drawn a metre lower, and only its left half.
      caster: quad("caster", {}, { x: 1.5, y: 1, z: 1 }),
      sun: light({}, { rotation: [0, 45, 0] }),
      bulb: light({ type: "point", range: 4 }, { position: [2, 0, 2] }, off),
      torch: light({ type: "spot", range: 40, angle: 90 }, { position: [2, 0, 2] }, off),
      skybox: { components: { skybox: { image: { asset: "faces.png" } }, environment: { ambient: 1 } }, ...off },
    },
  );
  const seen = async (...points) => {
    const { at } = await board.look();
    return points.map(([x, y]) => at("corner", x + 3.5, y - 3.5));
  };
  const expectGreys = async (points, levels) => {
    const colors = await seen(...points);
    expect.soft(colors.map(([, level], at) => (Math.abs(level - levels[at]) < 3 ? levels[at] : level))).toEqual(levels);
  };

  await test.step("the sun's shadow follows displacement and discard", async () => {
    // cos 45° = 0.707, which is 219.
    await expectGreys(
      [
        [0.25, 0],
        [0.75, 0],
        [0.25, 1],
      ],
      [0, 219, 219],
    );
  });
  const compiles = await board.compiles();
  await test.step("point and spot lights fade, and cast shadows", async () => {
    await board.set("sun", null, off);
    await board.set("bulb", null, { enabled: true });
    // Straight below it, (1 − 2² / 4²)² = 0.5625.
    await expectGreys(
      [
        [2, 0],
        [0.5, 0],
        [-3, 0],
      ],
      [198, 0, 0],
    );
    expect((await seen([3.5, 0]))[0][1]).toBeGreaterThan(100);
    await board.set("bulb", null, off);
    await board.set("torch", null, { enabled: true });
    await expectGreys(
      [
        [2, 0],
        [0.5, 0],
        [2, 2.3],
      ],
      [254, 0, 0],
    );
    expect((await seen([3.5, 0]))[0][1]).toBeGreaterThan(100);
    expect(await board.compiles()).toBe(compiles);
  });
  await test.step("fog hides half after ln 2 / density metres", async () => {
    await board.set("torch", null, off);
    await board.set("sky", "environment", { fog: Math.LN2 / 4, fogStart: 5, fogColor: "#ffffff" });
    await expectGreys([[0, 0]], [188]);
  });
  await test.step("exposure scales light, and tone mapping keeps what is brighter than white apart", async () => {
    await board.set("sky", "environment", { exposure: 0.5 });
    await expectGreys([[0, 0]], [137]);
    for (const toneMapping of ["neutral", "filmic"]) {
      const levels = [];
      for (const exposure of [2.5, 4]) {
        await board.set("sky", "environment", { toneMapping, exposure });
        levels.push((await seen([0, 0]))[0][1]);
      }
      expect(levels[0]).toBeLessThan(levels[1]);
      expect(levels[1]).toBeLessThan(255);
    }
  });
  await test.step("an image lights the scene", async () => {
    await board.set("sky", null, off);
    await board.set("skybox", null, { enabled: true });
    expect(await seen([0, 0])).toEqual([GREEN]);
  });
});

const EFFECT = `#include <diorama/scene>
uniform int shows;
out vec4 color;
void main() {
  vec2 at = screenUv();
  color = vec4(shows == 0 ? 1.0 - sceneColor(at) : shows == 1 ? vec3(sceneDepth(at) / 16.0) : sceneNormal(at), 1);
}`;

test("the post stack grades, blooms and smooths, and an effect reads colour, depth and normals", async ({ page }) => {
  const files = {
    "flat.material": unlit(),
    ...shaded("hot", "out vec4 color; void main() { color = vec4(8, 0, 0, 1); }"),
    ...shaded("effect", EFFECT),
    ...shaded("behind", BEHIND),
    ...shaded(
      "toy",
      "void mainImage(out vec4 c, vec2 p) { c = vec4(distance(p, gl_FragCoord.xy) < .1, iResolution.x / 512., 0, 0); }",
    ),
  };
  const effects = ["effect", "toy"].map((name) => ({ material: { asset: `${name}.material` }, enabled: false }));
  const board = await openBoard(
    page,
    files,
    {
      corner: flat("#ffffff"),
      blue: flat("#0000ff", { z: 1 }),
      grey: flat("#bcbcbc", { rotation: [0, 30, 0] }),
      slanted: flat("#ffffff", { rotation: [0, 0, 20], scale: [0.6, 0.6, 1] }),
      behind: [quad("behind", {}, { z: 0.5 }), flat("#ff0000")],
    },
    {
      camera: boardCamera({ post: { antialias: "none", effects } }, 9),
      middle: flat("#ffffff"),
      hot: quad("hot", {}, { y: -2.5, scale: [0.5, 0.5, 1] }),
    },
  );
  const withPost = async (values) => {
    const plain = { bloom: 0, vignette: 0, tint: "#ffffff", contrast: 1, saturation: 1, antialias: "none" };
    await board.set("camera", "post", { ...plain, ...values });
    return board.look();
  };
  const softPixels = ({ pixels }) =>
    pixels.count(([red, green], at) => at < 256 * 32 * 4 && red === green && red > 9 && red < 180);

  const plain = await withPost({});
  plain.expectColors({ corner: WHITE, blue: BLUE, grey: grey(188), behind: [0, 255, 188] });
  expect(softPixels(plain)).toBe(0);
  const compiles = await board.compiles();
  // Blue is 0.0722 of white's brightness. Contrast 2 makes 0.5 into 0.5² / 0.18, which is past white.
  (await withPost({ saturation: 0 })).expectColors({ blue: grey(76) });
  (await withPost({ tint: "#bc00ff" })).expectColors({ grey: [138, 0, 188] });
  (await withPost({ contrast: 2 })).expectColors({ grey: WHITE });
  const dimmed = await withPost({ vignette: 1 });
  expect([dimmed.at("corner")[0] < 140, dimmed.pixels.at()]).toEqual([true, WHITE]);
  expect(plain.pixels.at(0.55, 0.81)).toEqual(BLACK);
  const [red, green] = (await withPost({ bloom: 1 })).pixels.at(0.55, 0.81);
  expect([red > 40, green]).toEqual([true, 0]);
  for (const antialias of ["fxaa", "msaa"]) {
    const smoothed = await withPost({ antialias });
    expect(softPixels(smoothed)).toBeGreaterThan(10);
    smoothed.expectColors({ behind: [0, 255, 188], blue: BLUE });
  }

  const showing = (shows) => withPost({ effects: [{ ...effects[0], enabled: true, uniforms: { shows } }] });
  (await showing(0)).expectColors({ blue: [255, 255, 0], corner: BLACK });
  (await showing(1)).expectColors({ blue: grey(188), corner: grey(198) });
  (await showing(2)).expectColors({ blue: BLUE, grey: [188, 0, 239] });
  (await withPost({ effects: [{ ...effects[1], enabled: true, uniforms: {} }] })).expectColors({ blue: [255, 128, 0] });
  expect(await board.compiles()).toBe(compiles);
});
