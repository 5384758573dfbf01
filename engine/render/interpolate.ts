import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Transforms } from "../core/transforms.ts";

/** The cosine of 60°. Blending matrices that are turned further apart would visibly shrink the entity for a frame. */
const SHARPEST_TURN = 0.5;

function turnsGently(world: Float64Array, previous: Float64Array, axis: number): boolean {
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
  const { world } = transforms;
  const from = slot * MATRIX_SIZE;
  for (let column = 0; column < 4; column++) {
    out[at + column * 4] = world[from + column * 3];
    out[at + column * 4 + 1] = world[from + column * 3 + 1];
    out[at + column * 4 + 2] = world[from + column * 3 + 2];
    out[at + column * 4 + 3] = column === 3 ? 1 : 0;
  }
  if (alpha !== 1 && transforms.movedIn[slot] === transforms.epoch) blendBack(transforms, from, 1 - alpha, out, at);
}

/** Moves the 4×4 copy of a world matrix at `out[at]` some of the way back to the previous one. */
export function blendBack(
  { world, previous }: Transforms,
  from: number,
  behind: number,
  out: Float32Array | number[],
  at: number,
): void {
  const blendsAxes = turnsGently(world, previous, from) && turnsGently(world, previous, from + 3);
  for (let column = blendsAxes ? 0 : 3; column < 4; column++) {
    const source = from + column * 3;
    const target = at + column * 4;
    out[target] += (previous[source] - world[source]) * behind;
    out[target + 1] += (previous[source + 1] - world[source + 1]) * behind;
    out[target + 2] += (previous[source + 2] - world[source + 2]) * behind;
  }
}
