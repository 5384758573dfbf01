import { expect, test } from "@playwright/test";
import { openBoard, quad, shaded, unlit } from "./support/board.ts";

const MESHES = ["quad", "cube", "sphere", "cone"];
const VERTEX = `#include <diorama/mesh>
  uniform float size, turn; // @default(1)
  flat out int corner;
  void main() {
    readVertex();
    corner = gl_VertexID;
    gl_Position = toClip((modelMatrix * vec4(position * size, 1)).xyz);
  }`;
const FRAGMENT = `uniform mediump vec3 tint, other; uniform bool isDark; flat in int corner; out vec4 color;
  void main() { color = vec4(isDark ? vec3(0.1) : tint + other + vec3(0, 0, corner % 3) * 0.3, 1); }`;

const colorOf = (at) => `#${(((at * 2654435761) % 0x1000000) | 0x202020).toString(16)}`;

function shape(at, material, uniforms, transform) {
  const record = quad(material, uniforms, { rotation: [20, 20, 0], ...transform });
  record.components.mesh.mesh.asset = `builtin/${MESHES[at % 4]}`;
  return record;
}

/** The board before and after some edits, and the draw calls of each. */
async function drawBoard(page) {
  const files = { "glass.material": unlit({ blend: "alpha" }), ...shaded("own", FRAGMENT, {}, VERTEX) };
  const small = [0.4, 0.4, 0.4];
  const tiles = Array.from({ length: 64 }, (_, at) => [
    shape(at, null, { albedo: colorOf(at), shininess: 1 + at }, { x: -0.25, scale: small }),
    shape(at, null, { albedo: colorOf(at + 7) }, { x: -0.25, y: -0.3, z: -1, scale: [-0.4, 0.4, 0.4] }),
    shape(at, "own", { tint: [at / 64, 0, 0], size: 0.5 + at / 128 }, { x: 0.25, scale: small }),
    shape(at, "glass", { albedo: `${colorOf(at)}80` }, { y: 0.25, z: 2 + at / 100, scale: small }),
    shape(at + 1, "glass", { albedo: `${colorOf(at + 1)}80` }, { y: 0.25, z: 2.305 + at / 100, scale: small }),
  ]);
  const sun = { components: { transform: { rotation: [-20, 20, 0] }, light: { shadowDistance: 12000 } } };
  const board = await openBoard(page, files, { ...tiles }, { sun });
  const see = async () => ({
    ...(await board.look()),
    calls: await page.evaluate(() => diorama.renderer.gl.info.render.calls),
  });
  const first = await see();
  const compiles = await board.compiles();
  await board.set("3 0", "material", { uniforms: { albedo: "#ffffff" } });
  await board.set("5 1", "mesh", { mesh: { asset: "builtin/cylinder" } });
  const edited = await see();
  expect(await board.compiles()).toBe(compiles);
  await board.set("9 2", "material", { uniforms: { isDark: true } });
  return [first, edited, await see()];
}

test("crowds of different meshes and values take a few calls, and look as they do one by one", async ({ context }) => {
  // Frames in between would only slow the test.
  await context.addInitScript(() => Object.assign(window, { requestAnimationFrame: () => 0 }));
  const merged = await drawBoard(await context.newPage());
  await context.addInitScript(() => {
    const { getExtension } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_multi_draw" ? null : getExtension.call(this, name);
    };
  });
  const plain = await drawBoard(await context.newPage());
  expect(plain.map(({ calls }) => calls)).toEqual([320, 320, 320]);
  expect(merged[0].calls).toBe(4);
  expect(merged[1].calls).toBeLessThan(8);
  for (const [at, { pixels }] of merged.entries()) {
    expect(pixels.countDifferent(plain[at].pixels)).toBe(0);
    if (at > 0) expect(pixels.countDifferent(merged[at - 1].pixels)).toBeGreaterThan(10);
  }
});
