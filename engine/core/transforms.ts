// Every entity's transform, in typed arrays indexed by its slot. Writes only mark a slot; `flush` then works out the
// world matrices of what changed. The arrays are replaced when they grow, so do not keep one across a spawn.

import { grown } from "./grown.ts";
import type { Hash } from "./hash.ts";
import {
  identity,
  isUpright,
  MATRIX_SIZE,
  type Matrix,
  setEulerAxes,
  setQuaternionAxes,
  turnColumns,
} from "./matrix.ts";
import type { CustomState } from "./state.ts";
import { FIRST_CHILD, LINK_SIZE, PARENT, ROOT, Tree } from "./tree.ts";

export const POSITION = 0;
/** Three Euler angles, or the x, y and z of a quaternion. */
export const ROTATION = 3;
/** The quaternion's w, or `EULER`. Animation and physics give quaternions, and converting each would be slow. */
export const ROTATION_W = 6;
export const SCALE = 7;
export const LOCAL_SIZE = 10;
export const EULER = 2;

/** Where the views of a destroyed entity point, so that they never touch whoever gets its slot. */
export const NOWHERE = 1;
export const RESERVED_SLOTS = 2;

/** What `touch` is told: that only the position was written, or that anything may have been. */
export const SLID = 1;
export const CHANGED = 2;

const AT_REST = Float64Array.of(0, 0, 0, 0, 0, 0, EULER, 1, 1, 1);

// Whether a slot's axes in `previous` are those in `world`, so that sliding need not copy them.
const NO = 0;
const YES = 1;
/** Only within a flush: they differ, and are as they should be. */
const JUST_BEFORE_TURN = 2;

/** Copying one matrix by itself costs as much as this many do in one go. */
const COPY_COST = 4;

function copyAxes(to: Float64Array, from: Float64Array, at: number): void {
  for (let i = at; i < at + 9; i += 3) {
    to[i] = from[i];
    to[i + 1] = from[i + 1];
    to[i + 2] = from[i + 2];
  }
}

function repeat(pattern: Float64Array, to: Float64Array): void {
  to.set(pattern);
  for (let filled = pattern.length; filled < to.length; filled *= 2) to.copyWithin(filled, 0, filled);
}

interface Saved {
  local: Float64Array;
  links: Int32Array;
}

export class Transforms extends Tree implements CustomState<Saved> {
  /** How many slots have been handed out, the reserved two included. */
  count = 0;
  local: Float64Array = new Float64Array(0);
  world: Float64Array = new Float64Array(0);
  /** The world matrix before this tick, valid where `movedIn` equals `epoch`. */
  previous: Float64Array = new Float64Array(0);
  movedIn: Int32Array = new Int32Array(0);
  /** Changes whenever a slot's world matrix does, so that caches can tell. */
  revision: Int32Array = new Int32Array(0);
  /** Changes whenever some slot's z in the world does, so that a 2D game sorts nothing until then. */
  depthRevision = 0;
  /** Counts ticks, and never goes back. */
  epoch = 1;
  /** Told of the slots whose world matrices change, and of each that jumps. Not a signal, since it is called so often. */
  watcher: { moved(slots: Int32Array, count: number, change: number): void; jumped(slot: number): void } | undefined;
  /** From here on, slots are still at rest as `makeRoom` left them, which spares a large scene much work. */
  private firstUnused = 0;
  private dirty: Uint8Array = new Uint8Array(0);
  private axesKept: Uint8Array = new Uint8Array(0);
  private dirtyList: Int32Array = new Int32Array(0);
  private dirtyCount = 0;
  /** Within a flush, parents first: every slot whose world matrix changes, and those of them whose axes may. */
  private moved: Int32Array = new Int32Array(0);
  private movedCount = 0;
  private turned: Int32Array = new Int32Array(0);
  private turnedCount = 0;
  private turnsInTick = 0;
  /** This tick began by copying all of `world` to `previous`, since so many turned in the one before. */
  private keptAll = false;

  constructor() {
    super();
    this.makeRoom(RESERVED_SLOTS);
    this.count = this.firstUnused = RESERVED_SLOTS;
    this.world.set(identity(), ROOT);
  }

  /** Grows the arrays once, ahead of many new entities. */
  makeRoom(wanted: number): void {
    if (wanted <= this.dirty.length) return;
    const known = this.dirty.length;
    const capacity = Math.max(64, wanted, Math.ceil(known * 1.5));
    this.links = grown(this.links, capacity * LINK_SIZE);
    this.local = grown(this.local, capacity * LOCAL_SIZE);
    this.world = grown(this.world, capacity * MATRIX_SIZE);
    this.previous = grown(this.previous, capacity * MATRIX_SIZE);
    this.movedIn = grown(this.movedIn, capacity);
    this.revision = grown(this.revision, capacity);
    this.dirty = grown(this.dirty, capacity);
    this.axesKept = grown(this.axesKept, capacity);
    this.moved = new Int32Array(capacity);
    this.turned = new Int32Array(capacity);
    this.dirtyList = grown(this.dirtyList, capacity);
    const atRest = new Float64Array(MATRIX_SIZE);
    setEulerAxes(atRest, AT_REST, ROTATION);
    repeat(AT_REST, this.local.subarray(known * LOCAL_SIZE));
    repeat(atRest, this.world.subarray(known * MATRIX_SIZE));
  }

  /** Gives a slot to a new entity, at rest below `parent`. */
  open(slot: number, parent: number): void {
    if (slot >= this.count) this.count = slot + 1;
    if (slot >= this.dirty.length) this.makeRoom(slot + 1);
    const isUsed = slot < this.firstUnused;
    if (isUsed) {
      this.local.set(AT_REST, slot * LOCAL_SIZE);
      this.links.fill(0, slot * LINK_SIZE, (slot + 1) * LINK_SIZE);
    } else this.firstUnused = slot + 1;
    this.snap(slot);
    this.revision[slot]++;
    this.depthRevision++;
    if (isUsed || parent !== ROOT) this.touch(slot);
    this.append(slot, parent);
  }

  /** Sets one part of a slot that has just been opened. Most of a large scene then needs no flush. */
  setFirst(slot: number, part: number, x: number, y: number, z: number): void {
    const { local, world } = this;
    const at = slot * LOCAL_SIZE + part;
    local[at] = x;
    local[at + 1] = y;
    local[at + 2] = z;
    if (part !== POSITION) this.touch(slot);
    else {
      world[slot * MATRIX_SIZE + 9] = x;
      world[slot * MATRIX_SIZE + 10] = y;
      world[slot * MATRIX_SIZE + 11] = z;
    }
  }

  /** Call after writing to `local`. */
  touch(slot: number, change: number = CHANGED): void {
    if (this.dirty[slot] < change) this.markDirty(slot, change);
  }

  private markDirty(slot: number, change: number): void {
    if (this.dirty[slot] === 0) this.dirtyList[this.dirtyCount++] = slot;
    this.dirty[slot] = change;
  }

  /** Draws the slot where this tick leaves it, with no glide from where it was. */
  snap(slot: number): void {
    this.movedIn[slot] = -this.epoch;
    this.watcher?.jumped(slot);
  }

  beginTick(): void {
    this.flush();
    this.epoch++;
    this.keptAll = this.turnsInTick * COPY_COST > this.count;
    if (this.keptAll) this.previous.set(this.world);
    this.turnsInTick = 0;
  }

  flush(): void {
    if (this.dirtyCount === 0) return;
    this.listChanges();
    // Each step is a loop of its own, small enough for the compiler to keep the arrays at hand and inline the maths.
    if (this.turnedCount > 0) {
      this.turnsInTick += this.turnedCount;
      this.keepAxes();
      this.writeOwnAxes();
      this.followParents();
    }
    this.translate();
    this.watcher?.moved(this.moved, this.movedCount, SLID);
    this.watcher?.moved(this.turned, this.turnedCount, CHANGED);
  }

  /** A view of the slot's current world matrix. */
  worldMatrix(slot: number): Matrix {
    this.flush();
    return this.world.subarray(slot * MATRIX_SIZE, (slot + 1) * MATRIX_SIZE);
  }

  /** Writes the slot's own rotation as the axes of `out`. */
  rotationInto(out: Matrix, slot: number): void {
    const at = slot * LOCAL_SIZE;
    if (this.local[at + ROTATION_W] === EULER) setEulerAxes(out, this.local, at + ROTATION);
    else setQuaternionAxes(out, this.local, at + ROTATION);
  }

  private listChanges(): void {
    const { dirty, dirtyList, dirtyCount, links, moved, turned } = this;
    let movedCount = 0;
    let turnedCount = 0;
    for (let i = 0; i < dirtyCount; i++) {
      const slot = dirtyList[i];
      const change = dirty[slot];
      if (change === 0) continue;
      let top = slot;
      for (let above = links[slot * LINK_SIZE + PARENT]; above !== ROOT; above = links[above * LINK_SIZE + PARENT]) {
        if (dirty[above] !== 0) top = above;
      }
      if (top === slot && links[slot * LINK_SIZE + FIRST_CHILD] === 0) {
        moved[movedCount++] = slot;
        if (change === CHANGED) turned[turnedCount++] = slot;
        dirty[slot] = 0;
        continue;
      }
      for (let below = top; below !== 0; below = this.after(below, top)) {
        moved[movedCount++] = turned[turnedCount++] = below;
        dirty[below] = 0;
      }
      // A destroyed entity has left its ancestor's list of children, and takes another round.
      if (dirty[slot] !== 0) i--;
    }
    this.dirtyCount = 0;
    this.movedCount = movedCount;
    this.turnedCount = turnedCount;
  }

  private keepAxes(): void {
    const { turned, turnedCount, world, previous, movedIn, epoch, axesKept, keptAll } = this;
    for (let i = 0; i < turnedCount; i++) {
      const slot = turned[i];
      const copies = !keptAll && Math.abs(movedIn[slot]) !== epoch;
      if (copies) copyAxes(previous, world, slot * MATRIX_SIZE);
      axesKept[slot] = copies ? JUST_BEFORE_TURN : NO;
    }
  }

  private writeOwnAxes(): void {
    const { turned, turnedCount, local, world } = this;
    for (let i = 0; i < turnedCount; i++) {
      const at = turned[i] * MATRIX_SIZE;
      const from = turned[i] * LOCAL_SIZE;
      if (local[from + ROTATION_W] === EULER) setEulerAxes(world, local, from + ROTATION, at);
      else setQuaternionAxes(world, local, from + ROTATION, at);
      if (local[from + SCALE] === 1 && local[from + SCALE + 1] === 1 && local[from + SCALE + 2] === 1) continue;
      for (let axis = 0; axis < 3; axis++) {
        const scale = local[from + SCALE + axis];
        world[at + axis * 3] *= scale;
        world[at + axis * 3 + 1] *= scale;
        world[at + axis * 3 + 2] *= scale;
      }
    }
  }

  private followParents(): void {
    const { turned, turnedCount, links, world } = this;
    // Most parents only move their children, and then there is nothing to multiply.
    let upright = ROOT;
    for (let i = 0; i < turnedCount; i++) {
      const parent = links[turned[i] * LINK_SIZE + PARENT];
      if (parent === upright || isUpright(world, parent * MATRIX_SIZE)) upright = parent;
      else turnColumns(world, turned[i] * MATRIX_SIZE, 3, world, parent * MATRIX_SIZE);
    }
  }

  private translate(): void {
    const { moved, movedCount, links, local, world, previous, movedIn, epoch, axesKept, keptAll, revision } = this;
    for (let i = 0; i < movedCount; i++) {
      const slot = moved[i];
      const at = slot * MATRIX_SIZE;
      const oldDepth = world[at + 11];
      const isFirstMove = Math.abs(movedIn[slot]) !== epoch;
      if (isFirstMove) movedIn[slot] = epoch;
      if (isFirstMove && !keptAll) {
        const kept = axesKept[slot];
        if (kept === NO) copyAxes(previous, world, at);
        if (kept !== YES) axesKept[slot] = kept === NO ? YES : NO;
        previous[at + 9] = world[at + 9];
        previous[at + 10] = world[at + 10];
        previous[at + 11] = oldDepth;
      }
      const x = local[slot * LOCAL_SIZE + POSITION];
      const y = local[slot * LOCAL_SIZE + POSITION + 1];
      const z = local[slot * LOCAL_SIZE + POSITION + 2];
      const parent = links[slot * LINK_SIZE + PARENT] * MATRIX_SIZE;
      // Adding zero turns −0 into 0, as multiplying by the root's matrix would.
      let depth = z + 0;
      if (parent === ROOT) {
        world[at + 9] = x + 0;
        world[at + 10] = y + 0;
      } else {
        world[at + 9] = world[parent] * x + world[parent + 3] * y + world[parent + 6] * z + world[parent + 9];
        world[at + 10] = world[parent + 1] * x + world[parent + 4] * y + world[parent + 7] * z + world[parent + 10];
        depth = world[parent + 2] * x + world[parent + 5] * y + world[parent + 8] * z + world[parent + 11];
      }
      if (depth !== oldDepth) this.depthRevision++;
      world[at + 11] = depth;
      revision[slot]++;
    }
  }

  save(): Saved {
    return { local: this.local.slice(0, this.count * LOCAL_SIZE), links: this.links.slice(0, this.count * LINK_SIZE) };
  }

  load({ local, links }: Saved): void {
    this.count = links.length / LINK_SIZE;
    this.local.set(local);
    this.links.set(links);
    this.version++;
    this.dirty.fill(0);
    this.dirtyCount = 0;
    for (const top of this.childrenOf(ROOT)) this.touch(top);
    this.flush();
    this.keptAll = false;
    this.epoch++;
  }

  hash(hash: Hash): void {
    hash.numbers(this.local.subarray(0, this.count * LOCAL_SIZE));
    hash.numbers(this.links.subarray(0, this.count * LINK_SIZE));
  }
}
