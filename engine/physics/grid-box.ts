// Boxes in whole grid units: the lowest x, y and z, then the highest. They take half the memory of true ones, and
// comparing them needs no branch. Rounding keeps order, so boxes that overlap always do so on the grid too.

export const UNITS_PER_METRE = 1024;
/** Keeps every difference within 32 bits. What lies beyond it, about 1,000 km out, counts as being on it. */
export const GRID_LIMIT: number = 2 ** 30 - 2;

export function toGrid(metres: number): number {
  const units = metres * UNITS_PER_METRE;
  return units > GRID_LIMIT ? GRID_LIMIT : units < -GRID_LIMIT ? -GRID_LIMIT : units | 0;
}

/** 1 if the boxes that start at `i` and `j` overlap, or else 0. */
export function overlap(boxes: Int32Array, i: number, j: number): number {
  const x = (boxes[j + 3] - boxes[i]) | (boxes[i + 3] - boxes[j]);
  const y = (boxes[j + 4] - boxes[i + 1]) | (boxes[i + 4] - boxes[j + 1]);
  const z = (boxes[j + 5] - boxes[i + 2]) | (boxes[i + 5] - boxes[j + 2]);
  return ~(x | y | z) >>> 31;
}
