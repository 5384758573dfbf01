import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Transforms } from "../core/transforms.ts";

/** The cosine of 60°. Blending matrices that are turned further apart would visibly shrink the entity for a frame. */
const SHARPEST_TURN = 0.5;

/**
 * Writes where a slot is drawn, between its last two ticks, as a 4×4 matrix at `out[at]`. Every drawn entity goes
 * through here, so each number is read once.
 */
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
  let blendsAxes = behind > 0;
  // The translation goes first, since it is blended whatever the axes do.
  for (let column = 3; column >= 0; column--) {
    const source = from + column * 3;
    const target = at + column * 4;
    let x = world[source];
    let y = world[source + 1];
    let z = world[source + 2];
    if (column === 3 ? behind > 0 : blendsAxes) {
      const wasX = previous[source];
      const wasY = previous[source + 1];
      const wasZ = previous[source + 2];
      if (column < 3 && x * wasX + y * wasY + z * wasZ < SHARPEST_TURN * (x * x + y * y + z * z)) {
        // Starts the axes over, unblended.
        blendsAxes = false;
        column = 3;
        continue;
      }
      x += (wasX - x) * behind;
      y += (wasY - y) * behind;
      z += (wasZ - z) * behind;
    }
    out[target] = x;
    out[target + 1] = y;
    out[target + 2] = z;
    out[target + 3] = column === 3 ? 1 : 0;
  }
}
