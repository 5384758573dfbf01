import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Transforms } from "../core/transforms.ts";

/** The cosine of 60°. Blending matrices that are turned further apart would visibly shrink the entity for a frame. */
const SHARPEST_TURN = 0.5;

function turnsGently(world: Float64Array, previous: Float32Array, axis: number): boolean {
  const x = world[axis];
  const y = world[axis + 1];
  const z = world[axis + 2];
  return (
    x * previous[axis] + y * previous[axis + 1] + z * previous[axis + 2] >= SHARPEST_TURN * (x * x + y * y + z * z)
  );
}

/** Writes where a slot is drawn, between its last two ticks, as a 4×4 matrix at `out[at]`. */
export function writeDrawnMatrix(
  transforms: Transforms,
  slot: number,
  alpha: number,
  out: Float32Array | number[],
  at: number,
): void {
  const { world, previous } = transforms;
  const from = slot * MATRIX_SIZE;
  const behind = transforms.movedIn[slot] === transforms.epoch ? 1 - alpha : 0;
  const blendsAxes = behind > 0 && turnsGently(world, previous, from) && turnsGently(world, previous, from + 3);
  for (let column = 0; column < 4; column++) {
    const source = from + column * 3;
    const target = at + column * 4;
    if (column === 3 ? behind > 0 : blendsAxes) {
      out[target] = world[source] + (previous[source] - world[source]) * behind;
      out[target + 1] = world[source + 1] + (previous[source + 1] - world[source + 1]) * behind;
      out[target + 2] = world[source + 2] + (previous[source + 2] - world[source + 2]) * behind;
    } else {
      out[target] = world[source];
      out[target + 1] = world[source + 1];
      out[target + 2] = world[source + 2];
    }
    out[target + 3] = column === 3 ? 1 : 0;
  }
}
