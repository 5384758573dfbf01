import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Transforms } from "../core/transforms.ts";
import type { Quads } from "../quads/quads.ts";
import { writeDrawnMatrix } from "../render/interpolate.ts";
import type { Pass } from "../render/pass.ts";
import { QUAD_SIZE } from "../shader/glsl/quads.ts";
import type { Look } from "./look.ts";

const matrix = new Float32Array(16);

/** Where parallax is measured from. */
export interface Eye {
  x: number;
  y: number;
}

const READ_AHEAD = 64;

/**
 * Sorted by depth, sprites lie all over memory. A short loop lets the processor wait for many of them at once, which
 * the long one below does not. The sum is stored only so that the reads are not optimised away.
 */
function readAhead(world: Float64Array, lookOf: readonly (Look | undefined)[], slots: Int32Array, start: number): void {
  const end = Math.min(start + READ_AHEAD, slots.length);
  let sum = 0;
  for (let index = start; index < end; index++) {
    const slot = slots[index];
    sum += world[slot * MATRIX_SIZE] + world[slot * MATRIX_SIZE + 11] + (lookOf[slot] as Look).unit;
  }
  matrix[0] = sum;
}

/** Adds a quad for each of these slots that may be in view. It runs for every sprite of every frame. */
export function writeSprites(
  { alpha, planes }: Pass,
  quads: Quads,
  transforms: Transforms,
  lookOf: readonly (Look | undefined)[],
  slots: Int32Array,
  eye: Eye,
  margin: number,
): void {
  const { world, previous, movedIn, epoch } = transforms;
  quads.reserve(slots.length);
  let { words, floats } = quads;
  const [rightX, rightY, rightZ, rightW, leftX, leftY, leftZ, leftW] = planes;
  const [belowX, belowY, belowZ, belowW, aboveX, aboveY, aboveZ, aboveW] = planes.subarray(8);
  const { x: eyeX, y: eyeY } = eye;
  const behind = 1 - alpha;
  const middle = slots.length >> 1;
  const isScattered = Math.abs(slots[middle + READ_AHEAD] - slots[middle]) > READ_AHEAD * 2;
  for (let index = 0; index < slots.length; index++) {
    if (isScattered && index % READ_AHEAD === 0) readAhead(world, lookOf, slots, index);
    const slot = slots[index];
    const look = lookOf[slot] as Look;
    const from = slot * MATRIX_SIZE;
    let ax = world[from];
    let ay = world[from + 1];
    let az = world[from + 2];
    let bx = world[from + 3];
    let by = world[from + 4];
    let bz = world[from + 5];
    let x = world[from + 9];
    let y = world[from + 10];
    let z = world[from + 11];
    if (behind > 0 && movedIn[slot] === epoch) {
      x += (previous[from + 9] - x) * behind;
      y += (previous[from + 10] - y) * behind;
      z += (previous[from + 11] - z) * behind;
      const keptAxes =
        previous[from] === ax && previous[from + 1] === ay && previous[from + 3] === bx && previous[from + 4] === by;
      if (!keptAxes) {
        writeDrawnMatrix(transforms, slot, alpha, matrix, 0);
        ax = matrix[0];
        ay = matrix[1];
        az = matrix[2];
        bx = matrix[4];
        by = matrix[5];
        bz = matrix[6];
      }
    }
    x += look.driftX * eyeX;
    y += look.driftY * eyeY;
    // The first four planes are the sides. Nearly every sprite is decided by its pivot alone.
    const right = rightX * x + rightY * y + rightZ * z + rightW;
    const left = leftX * x + leftY * y + leftZ * z + leftW;
    const below = belowX * x + belowY * y + belowZ * z + belowW;
    const above = aboveX * x + aboveY * y + aboveZ * z + aboveW;
    if (right < 0 || left < 0 || below < 0 || above < 0) {
      const reach = margin + look.reach * Math.sqrt(ax * ax + ay * ay + az * az + bx * bx + by * by + bz * bz);
      if (Math.min(right, left, below, above) < -reach) continue;
    }
    if (look.drawNumber !== quads.drawNumber) {
      if (!look.picture.texture) continue;
      look.unit = quads.unitOf(look.picture.texture);
      look.drawNumber = quads.drawNumber;
    }
    const { left: across, bottom: up, width, height } = look;
    const at = quads.count++ * QUAD_SIZE;
    floats[at] = x + ax * across + bx * up;
    floats[at + 1] = y + ay * across + by * up;
    floats[at + 2] = z + az * across + bz * up;
    words[at + 3] = slot;
    floats[at + 4] = ax * width;
    floats[at + 5] = ay * width;
    floats[at + 6] = az * width;
    words[at + 7] = look.color;
    floats[at + 8] = bx * height;
    floats[at + 9] = by * height;
    floats[at + 10] = bz * height;
    words[at + 11] = look.unit | look.flags;
    floats[at + 12] = look.u0;
    floats[at + 13] = look.v0;
    floats[at + 14] = look.u1;
    floats[at + 15] = look.v1;
    if (!look.repeats) continue;
    quads.reserve(slots.length - index + 2);
    quads.repeat(...look.repeats);
    ({ words, floats } = quads);
  }
}
