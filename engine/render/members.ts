import type { Sphere } from "three";
import { grown } from "../core/grown.ts";
import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Transforms } from "../core/transforms.ts";
import type { Pass } from "./pass.ts";

/** No slot has this revision once it has been placed. */
const UNMEASURED = 0;
/** The id of no batch. */
export const NO_BATCH = 0;
/** A mesh's centre and radius, then a margin in metres. */
const SHAPE_SIZE = 5;

/** Which batch each entity is in, and how far it reaches. All is by slot, so that a frame reads memory in order. */
export class Members {
  batchIds: Int32Array = new Int32Array(0);
  /** World-space bounding spheres. The radius is negative for a mirrored entity, and NaN where nothing is drawn. */
  spheres: Float32Array = new Float32Array(0);
  /** The slots that the last cull saw. */
  seen: Int32Array = new Int32Array(0);
  /** No slot from here on is in a batch. */
  private end = 0;
  /** Of each one's transform when measured. Its bits are flipped if the sphere leaves out where the entity was. */
  private revisions: Int32Array = new Int32Array(0);
  /** By batch. The radius is NaN for one whose entities are not measured here. */
  private shapes: Float64Array = new Float64Array(SHAPE_SIZE).fill(NaN);
  /** Some batch's shape has changed since its entities were measured. */
  private isStale = false;

  /** Makes room for this many slots. */
  reserve(count: number): void {
    const known = this.batchIds.length;
    if (count <= known) return;
    const capacity = Math.max(count, known * 2);
    this.batchIds = grown(this.batchIds, capacity);
    this.revisions = grown(this.revisions, capacity);
    this.spheres = grown(this.spheres, capacity * 4).fill(NaN, known * 4);
    this.seen = new Int32Array(capacity);
  }

  put(slot: number, batchId: number): void {
    this.batchIds[slot] = batchId;
    this.revisions[slot] = UNMEASURED;
    this.spheres[slot * 4 + 3] = NaN;
    if (slot >= this.end) this.end = slot + 1;
  }

  clear(): void {
    this.batchIds.fill(NO_BATCH);
    this.spheres.fill(NaN);
    this.end = 0;
  }

  /** Without a sphere, the batch is new and its entities are left alone. */
  setShape(batchId: number, sphere?: Sphere, margin = 0): void {
    const at = batchId * SHAPE_SIZE;
    if (at >= this.shapes.length) this.shapes = grown(this.shapes, at * 2);
    const { shapes } = this;
    const shape = sphere ? [...sphere.center, sphere.radius, margin] : Array(SHAPE_SIZE).fill(NaN);
    const isResized = sphere && shapes[at + 3] >= 0 && shape.some((value, part) => value !== shapes[at + part]);
    this.isStale ||= Boolean(isResized);
    shapes.set(shape, at);
  }

  /** Puts its mesh's sphere around each that has moved. Drawing `lags` by up to a tick when it interpolates. */
  measure({ world, previous, movedIn, epoch, revision }: Transforms, lags: boolean): void {
    const { batchIds, end, spheres, revisions, shapes } = this;
    if (this.isStale) revisions.fill(UNMEASURED);
    this.isStale = false;
    for (let slot = 0; slot < end; slot++) {
      const known = revisions[slot];
      if (known === revision[slot] || (known === ~revision[slot] && !lags)) continue;
      const shape = batchIds[slot] * SHAPE_SIZE;
      const radius = shapes[shape + 3];
      if (!(radius >= 0)) continue;
      const hasMoved = movedIn[slot] === epoch;
      revisions[slot] = hasMoved && !lags ? ~revision[slot] : revision[slot];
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
      let reach = radius * Math.sqrt((larger + deep + Math.abs(larger - deep)) / 2) + shapes[shape + 4];
      if (hasMoved && lags) {
        reach += Math.abs(x - previous[at + 9]) + Math.abs(y - previous[at + 10]) + Math.abs(z - previous[at + 11]);
      }
      const volume = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx);
      const u = shapes[shape];
      const v = shapes[shape + 1];
      const w = shapes[shape + 2];
      spheres[slot * 4] = xx * u + yx * v + zx * w + x;
      spheres[slot * 4 + 1] = xy * u + yy * v + zy * w + y;
      spheres[slot * 4 + 2] = xz * u + yz * v + zz * w + z;
      spheres[slot * 4 + 3] = volume < 0 ? -reach : reach;
    }
  }

  /** Fills `seen`, and returns how many it has. */
  cull({ planes, accepts }: Pass): number {
    const { seen } = this;
    let count = this.end;
    for (let at = 0; at < 24; at += 8) count = keepInside(planes, at, this.spheres, count, seen);
    if (!accepts) return count;
    let accepted = 0;
    for (let at = 0; at < count; at++) if (accepts(seen[at])) seen[accepted++] = seen[at];
    return accepted;
  }
}

/** Keeps the spheres that reach inside two planes, and counts them. The first two planes are given all the spheres. */
function keepInside(planes: Float64Array, at: number, spheres: Float32Array, count: number, kept: Int32Array): number {
  const ax = planes[at];
  const ay = planes[at + 1];
  const az = planes[at + 2];
  const aw = planes[at + 3];
  const bx = planes[at + 4];
  const by = planes[at + 5];
  const bz = planes[at + 6];
  const bw = planes[at + 7];
  let left = 0;
  for (let i = 0; i < count; i++) {
    const slot = at === 0 ? i : kept[i];
    const x = spheres[slot * 4];
    const y = spheres[slot * 4 + 1];
    const z = spheres[slot * 4 + 2];
    const reach = -Math.abs(spheres[slot * 4 + 3]);
    if (ax * x + ay * y + az * z + aw >= reach && bx * x + by * y + bz * z + bw >= reach) kept[left++] = slot;
  }
  return left;
}
