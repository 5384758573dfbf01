import { expect, test } from "@playwright/test";
import { makeFigure, makeMorphingSquare } from "../test-support/figure.mjs";
import { importModels, instanceOf, posedVertices } from "../test-support/models.mjs";
import { mainScene } from "../test-support/projects.mjs";
import { openGame, stepTo } from "./support/game.ts";
import { pixelsOf } from "./support/pixels.ts";

const SIZE = 320;
const METRES = 8;

const SHADERS = {
  "bare.vert": `in vec3 position;
    uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
    void main() { gl_Position = projectionMatrix * viewMatrix * modelMatrix * vec4(position, 1.0); }`,
  "blue.frag": "out vec4 fragColor; void main() { fragColor = vec4(0, 0, 1, 1); }",
  "red.frag": "in vec3 vNormal; out vec4 fragColor; void main() { fragColor = vec4(length(vNormal), 0, 0, 1); }",
  "blue.program": { version: 1, vertex: [{ asset: "bare.vert" }], fragment: [{ asset: "blue.frag" }] },
  "red.program": { version: 1, fragment: [{ asset: "red.frag" }] },
  "blue.material": { version: 1, program: { asset: "blue.program" } },
  "red.material": { version: 1, program: { asset: "red.program" } },
};

/** It starts out of view, and its clip alone carries it in. */
function runner(material, y) {
  const components = {
    transform: { position: [-6, y, 0], rotation: [0, 90, 0], scale: [1, 1, 2] },
    animator: { clip: { asset: "figure.glb#clip/Run" } },
  };
  return instanceOf("figure.glb", components, {
    overrides: { Body: { components: { material: { material: { asset: material } } } } },
  });
}

/** Left, right, bottom and top, in metres. */
function extentOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
}

test("skins and morphs draw where they are posed, with their shadows, and under custom shaders", async ({ page }) => {
  const actors = {
    red: runner("red.material", 1.5),
    blue: runner("blue.material", -1),
    green: instanceOf("square.glb", {
      transform: { position: [3, -6, 0] },
      animator: { clip: { asset: "square.glb#clip/Lift" }, speed: 2 },
    }),
  };
  const project = await importModels({
    ...SHADERS,
    "figure.glb": await makeFigure({ gaits: ["Run"] }),
    "square.glb": await makeMorphingSquare(),
    "white.material": { version: 1, uniforms: { specular: "#000000" } },
    ...mainScene({
      ...actors,
      camera: {
        components: { transform: { position: [0, 0, 5] }, camera: { projection: "orthographic", height: METRES } },
      },
      sun: { components: { transform: { rotation: [0, -45, 0] }, light: { shadowDistance: 12 } } },
      wall: {
        components: {
          transform: { position: [0, 0, -3.5], scale: [20, 20, 1] },
          mesh: { castShadows: false },
          material: { material: { asset: "white.material" } },
        },
      },
    }),
  });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.setViewportSize({ width: SIZE, height: SIZE });
  await openGame(page, project.folder);
  await stepTo(page, 26);
  const pixels = await pixelsOf(page);
  const expectDrawn = (isWanted, expected, tolerance, name) => {
    const points = [];
    const inMetres = (pixel) => ((pixel + 0.5) / SIZE - 0.5) * METRES;
    pixels.count(
      (color, at) => isWanted(color) && points.push([inMetres((at / 4) % SIZE), -inMetres(Math.floor(at / 4 / SIZE))]),
    );
    const misses = extentOf(points).map((edge, side) => Math.abs(edge - extentOf(expected)[side]));
    expect(Math.max(...misses), name).toBeLessThan(tolerance);
  };

  const shadow = [];
  for (const [channel, name] of ["red", "green", "blue"].entries()) {
    const game = project.game({ [name]: actors[name] });
    await game.stepTo(26);
    const posed = await posedVertices(game);
    expectDrawn((color) => color.every((value, at) => (at === channel) === value > 128), posed, 0.08, name);
    if (name !== "green") shadow.push(...posed.map(([x, y, z]) => [x + z + 3, y]));
  }
  const [lit] = pixels.at(0.95, 0.05);
  expectDrawn(
    ([red, green, blue]) =>
      red < lit - 25 && green < lit - 10 && Math.abs(red - blue) < 50 && Math.abs(red - green) < 30,
    shadow,
    0.2,
    "shadows",
  );
  expect(errors).toEqual([]);
});

test("a character is never drawn in the pose that it was bound in", async ({ page }) => {
  // Its clip holds it in the lower half of the view, and it was bound in the upper.
  const sunk = { target: "figure", field: "transform.position", keys: [{ at: 0, value: [0, -3, 0] }] };
  const prefab = (clip) => ({
    version: 1,
    entities: {
      top: { components: { animator: { clip: { asset: clip } } } },
      figure: { name: "figure", parent: "top", prefab: { asset: "figure.glb" } },
    },
  });
  const { folder } = await importModels({
    "figure.glb": await makeFigure({ gaits: ["Run"] }),
    "first.clip": { version: 1, tracks: [sunk] },
    "late.clip": { version: 1, tracks: [sunk] },
    "first.prefab": prefab("first.clip"),
    "late.prefab": prefab("late.clip"),
    "spawner.ts": `import { Script, spawn } from "diorama";
      export default class extends Script() {
        update() { if (this.game.tick === 2) spawn(this, "late.prefab", { position: [2, 0.5, 0] }); } }`,
    ...mainScene({
      first: instanceOf("first.prefab", { transform: { position: [-2, 0.5, 0] } }),
      camera: {
        components: {
          transform: { position: [0, 0, 5] },
          camera: { projection: "orthographic", height: METRES, background: "color", color: "#000000" },
        },
        scripts: [{ source: { asset: "spawner.ts" } }],
      },
    }),
  });
  await page.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  await page.setViewportSize({ width: SIZE, height: SIZE });
  await openGame(page, folder, "seed=1");
  const quarters = async () => {
    const found = new Set();
    const nameOf = (at) => `${at < (SIZE * SIZE) / 2 ? "upper" : "lower"} ${at % SIZE < SIZE / 2 ? "left" : "right"}`;
    // The page's own button lies in a corner.
    const isClear = (at) => Math.abs((at % SIZE) - SIZE / 2) < SIZE / 3;
    (await pixelsOf(page)).count(([red], at) => red > 20 && isClear(at / 4) && found.add(nameOf(at / 4)));
    return [...found].sort();
  };
  expect(await quarters()).toEqual(["lower left"]);
  await stepTo(page, 2);
  expect(await quarters()).toEqual(["lower left"]);
  await stepTo(page, 3);
  expect(await quarters()).toEqual(["lower left", "lower right"]);
});
