import { expect, test } from "@playwright/test";
import { BLACK, BLUE, GREEN, openBoard, pngOf, quad, RED, shaded, WHITE } from "./support/board.ts";

const counting = (size) => Array.from({ length: size }, (_, at) => at + 2);
const MATRICES = ["2", "3", "4", "2x3", "2x4", "3x2", "3x4", "4x2", "4x3"].map((shape) => {
  const numbers = counting(shape[0] * shape.at(-1));
  return [`mat${shape}`, numbers, `mat${shape}(${numbers})`];
});

/** A type, a value as a material stores it, and the same in GLSL. */
const VALUES = [
  ["bool", true, "true"],
  ["int", -7, "-7"],
  ["uint", 4_000_000_000, "4000000000u"],
  ["float", 0.25, "0.25"],
  ...[2, 3, 4].flatMap((size) => {
    const flags = counting(size).map((number) => number % 2 === 0);
    const vector = (kind, parts) => [`${kind}${size}`, parts, `${kind}${size}(${parts})`];
    return [vector("bvec", flags), ...["vec", "ivec", "uvec"].map((kind) => vector(kind, counting(size)))];
  }),
  ...MATRICES,
];

/** Declarations, the values to give them, and what must then be true. */
const CASES = {
  ...Object.fromEntries(
    VALUES.map(([type, value, glsl]) => [
      type,
      [
        `uniform ${type} one${type}, two${type}[2];`,
        { [`one${type}`]: value, [`two${type}`]: [null, value] },
        `one${type} == ${glsl} && two${type}[1] == ${glsl} && two${type}[0] != ${glsl}`,
      ],
    ]),
  ),
  color: ["uniform vec4 paint; // @color", { paint: "#bc00ff80" }, "distance(paint, vec4(0.503, 0, 1, 0.502)) < 0.002"],
  sampler2D: [
    "uniform sampler2D picture;",
    { picture: { asset: "halves.png" } },
    "texelFetch(picture, ivec2(0, 1), 0).r == 1.0 && abs(texelFetch(picture, ivec2(0), 0).g - 0.503) < 0.003",
  ],
  raw: [
    "uniform sampler2D table; // @raw",
    { table: { asset: "halves.png" } },
    "abs(texelFetch(table, ivec2(0), 0).g - 188.0 / 255.0) < 0.002",
  ],
  samplers: [
    "uniform sampler2D layers[2]; // @default(black)",
    { layers: [null, { asset: "halves.png" }] },
    "texture(layers[0], vec2(0)).r == 0.0 && texelFetch(layers[1], ivec2(0, 1), 0).r == 1.0",
  ],
  samplerCube: [
    "uniform samplerCube cube;",
    { cube: { asset: "faces.png" } },
    "texture(cube, vec3(1, 0, 0)).rgb == vec3(1, 0, 0) && texture(cube, vec3(0, 1, 0)).rgb == vec3(0, 0, 1)",
  ],
  struct: [
    "struct Ring { float radii[2]; }; struct Lamp { vec2 at; Ring ring; }; uniform Lamp lamp, lamps[2];",
    { "lamp.at": [1, 2], "lamps[1].ring.radii": [3, 4] },
    "lamp.at == vec2(1, 2) && lamps[1].ring.radii[1] == 4.0",
  ],
  "sized by a macro": ["#define N (1 + 2)\nuniform float steps[N];", { steps: [1, 2, 3] }, "steps[2] == 3.0"],
  included: ['#if 0\n#include "knobs.glsl"\n#endif\n#include "knobs.glsl"', { knob: 5 }, "knob == 5.0"],
  "dead twin": [
    "// uniform vec2 twin;\n#if 0\nuniform vec3 twin;\n#else\nuniform int twin;\n#endif",
    { twin: 3 },
    "twin == 3",
  ],
  defaults: ["uniform int mode; // @enum(A, B = 4) @default(B) @hidden", {}, "mode == 4"],
  engine: [
    "uniform float time; uniform vec2 resolution; uniform vec3 cameraPosition; uniform mat3 normalMatrix;",
    {},
    "abs(time - 0.5) < 1e-4 && resolution == vec2(256) && cameraPosition.z == 5000.0 && normalMatrix == mat3(1)",
  ],
};

test("every type of uniform reaches the GPU, however it is declared", async ({ page }) => {
  const cases = Object.values(CASES);
  const fragment = `${cases.map(([declaration]) => declaration).join("\n")}
    uniform int which;
    out vec4 color;
    void main() {
      bool holds = false;
      ${cases.map(([, , condition], at) => `if (which == ${at}) holds = ${condition};`).join("\n")}
      color = vec4(!holds, holds, 0, 1);
    }`;
  const files = {
    ...shaded("all", fragment, { uniforms: Object.assign({}, ...cases.map(([, values]) => values)) }),
    "knobs.glsl": "uniform float knob;",
    "halves.png": pngOf(1, [RED, [0, 188, 0]]),
    "faces.png": pngOf(6, [RED, GREEN, BLUE, WHITE, BLACK, BLACK]),
  };
  const names = Object.keys(CASES);
  const tiles = Object.fromEntries(names.map((name, which) => [name, quad("all", { which })]));
  const board = await openBoard(page, files, { ...tiles, wrong: quad("all", { which: 1, oneint: 8 }) });
  (await board.look(30)).expectColors({ ...Object.fromEntries(names.map((name) => [name, GREEN])), wrong: RED });
});

const TOY = `// Its own time, resolution and fragColor must not clash with the engine's.
#define time iTime
vec2 resolution;
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  resolution = iResolution.xy;
  vec2 uv = fragCoord / resolution;
  fragColor = vec4(texture(iChannel3, uv).g, time, iMouse.x / resolution.x, 0);
  if (uv.x > 0.75) fragColor = vec4(uv.y > 0.5, iChannelResolution[3].y == 1.0, iMouse.z > 0.0, 0);
}`;

test("objects link together, Shadertoy code runs, and scripts set uniforms with no recompile", async ({ page }) => {
  const shared = "uniform float level; struct Pair { float a, b; }; in vec2 vUv; out vec4 color;";
  const files = {
    "first.frag": `${shared} float late(); void main() { color = vec4(split().a, late(), 0, 1); }`,
    "second.frag": `#include <diorama/noise>\n${shared} Pair split() { return Pair(level, vUv.x); }`,
    "third.frag": "#if 0\nuniform float level;\n#endif\nfloat late() { return 1.0; }",
    "place.vert": "in vec3 position; out vec2 vUv; void main() { vUv = position.xy; gl_Position = place(position); }",
    "lib.vert": `uniform mat4 projectionMatrix, modelViewMatrix; uniform float level;
      vec4 place(vec3 at) { return projectionMatrix * modelViewMatrix * vec4(at * level, 1); }`,
    "many.program": {
      version: 1,
      vertex: ["place.vert", "lib.vert"].map((asset) => ({ asset })),
      fragment: ["third.frag", "first.frag", "second.frag"].map((asset) => ({ asset })),
    },
    "many.material": { version: 1, program: { asset: "many.program" }, uniforms: { level: 0.5 } },
    ...shaded("toy", TOY, { uniforms: { iChannel3: { asset: "grey.png" } } }),
    "grey.png": pngOf(1, [[100, 100, 100]]),
    ...shaded("plain", "uniform vec3 paint; out vec4 color; void main() { color = vec4(paint, 1); }"),
    "own.material": { version: 1, program: { asset: "plain.program" }, uniforms: { paint: [1, 0, 0] } },
    "paint.ts": `import { GlobalUniforms, Material, Script, Vec3 } from "diorama";
      export default class extends Script({}) {
        update(): void {
          this.entity.get(Material).uniforms.paint = new Vec3(0, this.game.tick / 60, 0);
          this.game.use(GlobalUniforms).paint = "#0000ff";
        }
      }`,
  };
  const board = await openBoard(page, files, {
    many: quad("many"),
    toy: quad("toy"),
    global: quad("plain"),
    material: quad("own"),
    scripted: quad("own", {}, {}, { scripts: [{ source: { asset: "paint.ts" } }] }),
  });
  const first = await board.look(0);
  first.expectColors({ many: [188, 255, 0], toy: [100, 0, 0], global: BLACK, material: RED, scripted: RED });
  expect(first.at("many", 0.4)).toEqual(BLACK);
  expect([first.at("toy", 0.4, 0.3), first.at("toy", 0.4, -0.3)]).toEqual([[255, 255, 0], GREEN]);

  const compiles = await board.compiles();
  await page.mouse.move(64, 200);
  await page.mouse.down();
  const later = await board.look(30);
  later.expectColors({ toy: [100, 128, 64], global: BLUE, material: RED, scripted: [0, 188, 0] });
  expect(later.at("toy", 0.4, 0.3)).toEqual(WHITE);
  expect(await board.compiles()).toBe(compiles);
});
