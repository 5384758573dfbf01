import type { Sphere } from "three";
import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Transforms } from "../core/transforms.ts";
import { grown } from "../core/tree.ts";
import type { Pass, SortedSource } from "./pass.ts";

/** No slot has this revision once it has been placed. */
const UNMEASURED = 0;

/** The slots that the last cull saw. All batches share it. */
const seen = {
  plain: new Int32Array(0),
  plainCount: 0,
  mirrored: new Int32Array(0),
  mirroredCount: 0,
  /** Where each of either kind is among the members. */
  indexes: new Int32Array(0),
};

/** The entities of a batch, and how far each reaches. */
export class Members {
  count = 0;
  slots: Int32Array = new Int32Array(0);
  /** A world-space bounding sphere for each. The radius is negative for a mirrored one. */
  spheres: Float32Array = new Float32Array(0);
  /** Of each one's transform when measured. Its bits are flipped if the sphere leaves out where the entity was. */
  private revisions: Int32Array = new Int32Array(0);

  /** Returns the index that the slot has here. */
  add(slot: number): number {
    if (this.count === this.slots.length) this.grow();
    this.slots[this.count] = slot;
    this.revisions[this.count] = UNMEASURED;
    return this.count++;
  }

  /** Fills the gap with the last slot, and returns that slot. */
  removeAt(index: number): number {
    this.slots[index] = this.slots[--this.count];
    this.revisions[index] = UNMEASURED;
    return this.slots[index];
  }

  forgetSizes(): void {
    this.revisions.fill(UNMEASURED);
  }

  /** Puts a mesh's sphere around each that has moved. Drawing `lags` by up to a tick when it interpolates. */
  measure({ world, previous, movedIn, epoch, revision }: Transforms, { center, radius }: Sphere, lags: boolean): void {
    const { slots, count, spheres, revisions } = this;
    const { x: centerX, y: centerY, z: centerZ } = center;
    for (let index = 0; index < count; index++) {
      const slot = slots[index];
      const known = revisions[index];
      if (known === revision[slot] || (known === ~revision[slot] && !lags)) continue;
      const hasMoved = movedIn[slot] === epoch;
      revisions[index] = hasMoved && !lags ? ~revision[slot] : revision[slot];
      const at = slot * MATRIX_SIZE;
      const xx = world[at];
      const xy = world[at + 1];
      const xz = world[at + 2];
      const yx = world[at + 3];
      const yy = world[at + 4];
      const yz = world[at + 5];
      const zx = world[at + 6];
      const zy = world[at + 7];
      const zz = world[at + 8];
      const x = world[at + 9];
      const y = world[at + 10];
      const z = world[at + 11];
      // The greatest of the three, with no branch: rounding makes equal scales differ at random.
      const wide = xx * xx + xy * xy + xz * xz;
      const tall = yx * yx + yy * yy + yz * yz;
      const deep = zx * zx + zy * zy + zz * zz;
      const larger = (wide + tall + Math.abs(wide - tall)) / 2;
      let reach = radius * Math.sqrt((larger + deep + Math.abs(larger - deep)) / 2);
      if (hasMoved && lags) {
        reach += Math.abs(x - previous[at + 9]) + Math.abs(y - previous[at + 10]) + Math.abs(z - previous[at + 11]);
      }
      const volume = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx);
      spheres[index * 4] = xx * centerX + yx * centerY + zx * centerZ + x;
      spheres[index * 4 + 1] = xy * centerX + yy * centerY + zy * centerZ + y;
      spheres[index * 4 + 2] = xz * centerX + yz * centerY + zz * centerZ + z;
      spheres[index * 4 + 3] = volume < 0 ? -reach : reach;
    }
  }

  /** The result is valid until the next call. */
  cull({ planes, accepts }: Pass, margin: number): Readonly<typeof seen> {
    const { slots, count, spheres } = this;
    if (seen.plain.length < count) {
      for (const list of ["plain", "mirrored", "indexes"] as const) seen[list] = new Int32Array(slots.length);
    }
    const { plain, mirrored, indexes } = seen;
    const inside = keepInside(planes, spheres, count, margin, indexes);
    let plainCount = 0;
    let mirroredCount = 0;
    for (let at = 0; at < inside; at++) {
      const index = indexes[at];
      if (accepts && !accepts(slots[index])) continue;
      indexes[plainCount + mirroredCount] = index;
      if (spheres[index * 4 + 3] < 0) mirrored[mirroredCount++] = slots[index];
      else plain[plainCount++] = slots[index];
    }
    seen.plainCount = plainCount;
    seen.mirroredCount = mirroredCount;
    return seen;
  }

  /** Gives the pass those that the last cull saw, under the source for plain ones or the one for mirrored ones. */
  sort(pass: Pass, sources: readonly SortedSource[]): void {
    const { slots, spheres } = this;
    for (let i = 0; i < seen.plainCount + seen.mirroredCount; i++) {
      const at = seen.indexes[i] * 4;
      pass.addSorted(
        sources[spheres[at + 3] < 0 ? 1 : 0],
        slots[at / 4],
        spheres[at],
        spheres[at + 1],
        spheres[at + 2],
      );
    }
  }

  /** In long strides at first, since making an array costs far more than its few bytes. */
  private grow(): void {
    const capacity = this.count < 512 ? this.count * 7 + 1 : this.count * 2;
    this.slots = grown(this.slots, capacity);
    this.revisions = grown(this.revisions, capacity);
    this.spheres = grown(this.spheres, capacity * 4);
  }
}

/** Lists the spheres that reach inside all six planes, and counts them. It takes two planes at a time. */
function keepInside(
  planes: Float64Array,
  spheres: Float32Array,
  count: number,
  margin: number,
  kept: Int32Array,
): number {
  let left = count;
  for (let at = 0; at < 24; at += 8) {
    const ax = planes[at];
    const ay = planes[at + 1];
    const az = planes[at + 2];
    const aw = planes[at + 3] + margin;
    const bx = planes[at + 4];
    const by = planes[at + 5];
    const bz = planes[at + 6];
    const bw = planes[at + 7] + margin;
    const given = left;
    left = 0;
    for (let i = 0; i < given; i++) {
      const index = at === 0 ? i : kept[i];
      const x = spheres[index * 4];
      const y = spheres[index * 4 + 1];
      const z = spheres[index * 4 + 2];
      const reach = -Math.abs(spheres[index * 4 + 3]);
      if (ax * x + ay * y + az * z + aw >= reach && bx * x + by * y + bz * z + bw >= reach) kept[left++] = index;
    }
  }
  return left;
}
