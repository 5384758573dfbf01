// Where each entity with shapes is and was, in typed arrays by slot, so that a tick need not touch its objects.

import { grown } from "../core/grown.ts";
import type { Hash } from "../core/hash.ts";
import type { CustomState } from "../core/state.ts";

/** In `points`: the position now, then where the last step left it. */
export const POINTS_SIZE = 6;
export const START = 3;
/** In `frames`: the axes of the world matrix. */
export const FRAME_SIZE = 9;
/** In `leashes`: the lowest and highest positions that its leaves allow for. */
export const LEASH_SIZE = 6;

/** Its start is known. */
export const ANCHORED = 1;
/** It has been teleported since the last step, and so has crossed nothing. */
export const JUMPED = 2;
/** It has had a script. Contacts between entities without any are not worked out. */
export const LISTENS = 4;

export const EXISTS = 1;
/** Its transform has changed since it was read. */
export const STALE = 2;
export const FREE = 4;
/** More than its position may have changed. */
export const TURNED = 8;
/** It has moved since its leaves were last checked. */
export const UNCOVERED = 16;

interface Saved {
  points: Float64Array;
  marks: Uint8Array;
}

/** Starts and marks are state. The rest is a cache. */
export class Places implements CustomState<Saved> {
  points: Float64Array = new Float64Array(0);
  marks: Uint8Array = new Uint8Array(0);
  frames: Float64Array = new Float64Array(0);
  leashes: Float64Array = new Float64Array(0);
  flags: Uint8Array = new Uint8Array(0);
  firstLeaves: Int32Array = new Int32Array(0);
  /** How many more steps look at its contacts. */
  stepsAwake: Uint8Array = new Uint8Array(0);

  reserve(slot: number): void {
    if (slot < this.marks.length) return;
    const capacity = slot * 2;
    this.points = grown(this.points, capacity * POINTS_SIZE);
    this.marks = grown(this.marks, capacity);
    this.frames = grown(this.frames, capacity * FRAME_SIZE);
    this.leashes = grown(this.leashes, capacity * LEASH_SIZE);
    this.flags = grown(this.flags, capacity);
    this.firstLeaves = grown(this.firstLeaves, capacity);
    this.stepsAwake = grown(this.stepsAwake, capacity);
  }

  save(): Saved {
    return { points: this.points.slice(), marks: this.marks.slice() };
  }

  load({ points, marks }: Saved): void {
    this.points.set(points);
    this.marks.fill(0).set(marks);
    this.flags.fill(0);
    this.firstLeaves.fill(0);
    this.stepsAwake.fill(0);
  }

  hash(hash: Hash): void {
    for (const [slot, marks] of this.marks.entries()) {
      if (marks === 0) continue;
      hash.word(slot * 8 + marks);
      for (let axis = 0; axis < 3; axis++) hash.number(this.points[slot * POINTS_SIZE + START + axis]);
    }
  }
}
