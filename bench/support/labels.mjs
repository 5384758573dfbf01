// What every engine shows: labels in a grid, each with a new number in every frame.

export const LABEL_COUNT = 2000;
export const LABEL_SIZE = 12;

/** The centre of a label. They overlap, so that all are in view. */
export function placeOf(index) {
  return [50 + (index % 50) * 4, 20 + Math.floor(index / 50) * 3.5];
}

export function textOf(index, frame) {
  return `Score ${(index * 37 + frame * 101) % 100_000}`;
}
