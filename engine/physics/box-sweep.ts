// When two upright boxes touch in a step. It reads typed arrays alone, since a crowd's objects lie all over memory.

import { FLUSH } from "./geometry.ts";
import { START } from "./places.ts";

/** In `extents`: the offset of a part from its entity's position, then half the size of the box around it. */
export const EXTENTS_SIZE = 6;
export const HALF = 3;

/** Whether the boxes at `extents[i]` and `[j]` overlap, with their entities at `points[p]` and `[q]`. */
function boxesOverlap(
  points: Float64Array,
  p: number,
  q: number,
  extents: Float64Array,
  i: number,
  j: number,
): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const apart = points[p + axis] + extents[i + axis] - points[q + axis] - extents[j + axis];
    if (Math.abs(apart) - extents[i + HALF + axis] - extents[j + HALF + axis] >= -FLUSH) return false;
  }
  return true;
}

/** The share of the step at which they touch, or Infinity. Two that were touching and have parted do not count. */
export function timeOfBoxes(
  points: Float64Array,
  p: number,
  q: number,
  extents: Float64Array,
  i: number,
  j: number,
  wasTouching: boolean,
): number {
  const overlaps = boxesOverlap(points, p, q, extents, i, j);
  if (wasTouching && overlaps) return 0;
  if (boxesOverlap(points, p + START, q + START, extents, i, j)) return wasTouching ? Infinity : 0;
  let enters = 0;
  let leaves = 1;
  for (let axis = 0; axis < 3; axis++) {
    const start = points[p + START + axis] - points[q + START + axis];
    const move = points[p + axis] - points[q + axis] - start;
    const apart = start + extents[i + axis] - extents[j + axis];
    const reach = extents[i + HALF + axis] + extents[j + HALF + axis] - FLUSH;
    if (move !== 0) {
      enters = Math.max(enters, -apart / move - reach / Math.abs(move));
      leaves = Math.min(leaves, -apart / move + reach / Math.abs(move));
    } else if (Math.abs(apart) >= reach) leaves = 0;
  }
  return enters < leaves ? enters : overlaps ? 1 : Infinity;
}
