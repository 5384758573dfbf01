// Projects that are each large in one way. `share` is 1 for the full size.

import { Transformer } from "@napi-rs/image";
import { png } from "../../test-support/images.mjs";
import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { ring } from "./ring.mjs";

const CAMERA = { components: { transform: { position: [0, 2, 8] }, camera: {} } };
const CUBE = { asset: "builtin/cube" };
export const TICKS_IN_AN_HOUR = 216_000;

function showing(material, mesh = CUBE) {
  return { components: { mesh: { mesh }, material: { material: { asset: material } } } };
}

function textured(image) {
  return { version: 1, uniforms: { albedoMap: { asset: image } } };
}

/** Images and their materials, a hundred files to a folder, all in use. */
export function manyAssets(share) {
  const files = {};
  const entities = { camera: CAMERA };
  for (let at = 0; at < 5000 * share; at++) {
    const name = `${Math.floor(at / 50)}/${at}`;
    files[`${name}.png`] = png(at, 8);
    files[`${name}.material`] = textured(`${name}.png`);
    entities[`crate${at}`] = showing(`${name}.material`);
  }
  return makeProject({ ...files, ...mainScene(entities) });
}

/** Cubes, a thousand to a parent. */
export function manyEntities(share) {
  const entities = { camera: CAMERA };
  for (let at = 0; at < 500_000 * share; at++) {
    const components = { transform: { position: [at % 1000, 0, Math.floor(at / 1000)] }, mesh: { mesh: CUBE } };
    entities[`box${at}`] = { name: `Box ${at}`, parent: at % 1000 ? `box${at - (at % 1000)}` : undefined, components };
  }
  return makeProject({ "scenes/main.scene": JSON.stringify({ version: 1, entities }) });
}

export async function largeModel(share) {
  const entities = { camera: CAMERA, ring: { prefab: { asset: "ring.glb" } } };
  return makeProject({ "ring.glb": await ring(0, 1000, 1000 * share), ...mainScene(entities) });
}

export async function largeTexture(share) {
  const side = Math.round(8192 * Math.sqrt(share));
  const pixels = new Uint32Array(side * side);
  for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) pixels[y * side + x] = ((x * y) >> 12) | 0xff000000;
  return makeProject({
    "wall.png": await Transformer.fromRgbaPixels(new Uint8Array(pixels.buffer), side, side).png(),
    "wall.material": textured("wall.png"),
    ...mainScene({ camera: CAMERA, wall: showing("wall.material") }),
  });
}

/** Half is functions of ten lines, each of which calls an earlier one. The other half is one generated function. */
export function longShader(share) {
  const layers = Array.from(
    { length: 250 * share },
    (_, at) => `${at % 20 === 0 ? `uniform float gain${at}; // @range(0, 2) @default(1)` : `// Layer ${at}.`}
vec3 layer${at}(vec2 p) {
  vec3 sum = ${at > 0 ? `layer${at >> 1}(p * 1.5)` : "vec3(0.0)"};
  for (int i = 0; i < 3; i++) {
    float wave = sin(dot(p, vec2(${at}.0, float(i))) + time);
    if (wave > 0.5) sum += mix(vec3(wave), sum.zxy, clamp(p.x, 0.0, 1.0));
  }
  return sum * gain${at - (at % 20)};
}
`,
  );
  const steps = Array.from({ length: 2500 * share }, (_, at) => `  vec3 c${at + 1} = sin(c${at} * 1.5) + vUv.x;`);
  const first = `void main() {\n  vec3 c0 = layer${layers.length - 1}(vUv);`;
  const main = [first, ...steps, `  fragColor = vec4(c${steps.length}, 1.0);\n}`].join("\n");
  return makeProject({
    "long.frag": ["uniform float time;\nin vec2 vUv;\nout vec4 fragColor;", ...layers, main].join("\n"),
    "long.program": { version: 1, fragment: [{ asset: "long.frag" }] },
    "long.material": { version: 1, program: { asset: "long.program" } },
    ...mainScene({ camera: CAMERA, wall: showing("long.material") }),
  });
}

/** The 2D template, with a player who runs to and fro, jumps, and moves the pointer on every tick. */
export function longReplay(share) {
  const events = [];
  for (let tick = 1; tick <= TICKS_IN_AN_HOUR * share; tick++) {
    events.push({ tick, event: ["pointer", 0, tick % 320, tick % 180] });
    if (tick % 20 === 0) events.push({ tick, event: ["key", "Space", tick % 40 === 0] });
    if (tick % 90 !== 0) continue;
    events.push({ tick, event: ["key", "ArrowLeft", tick % 180 === 0] });
    events.push({ tick, event: ["key", "ArrowRight", tick % 180 !== 0] });
  }
  return makeProject({ "long.replay": JSON.stringify({ version: 1, seed: 1, events }) }, "2d");
}
