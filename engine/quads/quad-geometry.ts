import { BufferAttribute, BufferGeometry, Sphere } from "three";

/** As many as 16-bit indices reach, less the one that WebGL keeps for restarting. */
export const QUADS_PER_DRAW = 16_383;

/** What `builtin/quad` has at each of its corners, for the programs that read it. */
const CORNERS = {
  position: [-0.5, -0.5, 0, 0.5, -0.5, 0, -0.5, 0.5, 0, 0.5, 0.5, 0],
  uv: [0, 0, 1, 0, 0, 1, 1, 1],
  normal: [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1],
  tangent: [1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1],
  color: Array(16).fill(1),
};
const TRIANGLES = [0, 1, 2, 2, 1, 3];

/** The same square over and over. The engine's own programs need only the indices. */
export function createQuadGeometry(count: number, hasCorners: boolean): BufferGeometry {
  const indices = new (count > QUADS_PER_DRAW ? Uint32Array : Uint16Array)(count * 6);
  for (let at = 0; at < indices.length; at++) indices[at] = Math.floor(at / 6) * 4 + TRIANGLES[at % 6];
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  for (const [name, values] of Object.entries(hasCorners ? CORNERS : {})) {
    const array = new Float32Array(count * values.length);
    for (let at = 0; at < array.length; at++) array[at] = values[at % values.length];
    geometry.setAttribute(name, new BufferAttribute(array, values.length / 4));
  }
  geometry.boundingSphere = new Sphere();
  return geometry;
}
