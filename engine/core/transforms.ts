// Every entity's transform, in typed arrays indexed by its slot. Writes only mark a slot; `flush` then works out the
// world matrices of what changed. The arrays are replaced when they grow, so do not keep one across a spawn.

import type { Hash } from "./hash.ts";
import { identity, MATRIX_SIZE, type Matrix, multiplyInto, setEulerAxes, setQuaternionAxes } from "./matrix.ts";
import type { CustomState } from "./state.ts";
import { FIRST_CHILD, grown, LINK_SIZE, PARENT, ROOT, Tree } from "./tree.ts";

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

const AT_REST = [0, 0, 0, 0, 0, 0, EULER, 1, 1, 1];
const localMatrix = identity();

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
  previous: Float32Array = new Float32Array(0);
  movedIn: Int32Array = new Int32Array(0);
  /** Changes whenever a slot's world matrix does, so that caches can tell. */
  revision: Int32Array = new Int32Array(0);
  /** Changes whenever some slot's z in the world does, so that a 2D game sorts nothing until then. */
  depthRevision = 0;
  /** Counts ticks, and never goes back. */
  epoch = 1;
  /** Told of each slot whose world matrix changes, and of each that jumps. Not a signal, since it is called so often. */
  watcher: { moved(slot: number, change: number): void; jumped(slot: number): void } | undefined;
  private dirty: Uint8Array = new Uint8Array(0);
  /** 1 where the axes in `previous` are known to be those in `world`. */
  private keptAxes: Uint8Array = new Uint8Array(0);
  private dirtyList: Int32Array = new Int32Array(0);
  private dirtyCount = 0;

  constructor() {
    super();
    this.reserve(RESERVED_SLOTS);
    this.reset(NOWHERE);
    this.world.set(identity(), ROOT);
  }

  reserve(count: number): void {
    this.count = Math.max(this.count, count);
    this.makeRoom(count);
  }

  /** Grows the arrays once, ahead of many new entities. */
  makeRoom(wanted: number): void {
    if (wanted <= this.dirty.length) return;
    const capacity = Math.max(64, wanted, Math.ceil(this.dirty.length * 1.5));
    this.links = grown(this.links, capacity * LINK_SIZE);
    this.local = grown(this.local, capacity * LOCAL_SIZE);
    this.world = grown(this.world, capacity * MATRIX_SIZE);
    this.previous = grown(this.previous, capacity * MATRIX_SIZE);
    this.movedIn = grown(this.movedIn, capacity);
    this.revision = grown(this.revision, capacity);
    this.dirty = grown(this.dirty, capacity);
    this.keptAxes = grown(this.keptAxes, capacity);
    this.dirtyList = grown(this.dirtyList, capacity);
  }

  reset(slot: number): void {
    for (let i = 0; i < LOCAL_SIZE; i++) this.local[slot * LOCAL_SIZE + i] = AT_REST[i];
    for (let i = 0; i < LINK_SIZE; i++) this.links[slot * LINK_SIZE + i] = 0;
    this.snap(slot);
    this.touch(slot);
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
  }

  flush(): void {
    const { dirty, dirtyList, links } = this;
    for (let i = 0; i < this.dirtyCount; i++) {
      // It takes a second round only when a destroyed entity has left the ancestor's list of children.
      while (dirty[dirtyList[i]] !== 0) {
        let top = dirtyList[i];
        for (let above = links[top * LINK_SIZE + PARENT]; above !== ROOT; above = links[above * LINK_SIZE + PARENT]) {
          if (dirty[above] !== 0) top = above;
        }
        const onlySlid = dirty[top] === SLID && links[top * LINK_SIZE + FIRST_CHILD] === 0;
        if (onlySlid) this.slide(top);
        else for (let slot = top; slot !== 0; slot = this.after(slot, top)) this.update(slot);
      }
    }
    this.dirtyCount = 0;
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

  /** `update` for a change of position alone, with the same result to the last bit. */
  private slide(slot: number): void {
    const { local, world, previous, movedIn, epoch } = this;
    const at = slot * MATRIX_SIZE;
    const parent = this.links[slot * LINK_SIZE + PARENT] * MATRIX_SIZE;
    if (movedIn[slot] !== epoch && movedIn[slot] !== -epoch) {
      movedIn[slot] = epoch;
      if (this.keptAxes[slot] === 0) for (let i = at; i < at + 9; i++) previous[i] = world[i];
      this.keptAxes[slot] = 1;
      previous[at + 9] = world[at + 9];
      previous[at + 10] = world[at + 10];
      previous[at + 11] = world[at + 11];
    }
    const x = local[slot * LOCAL_SIZE + POSITION];
    const y = local[slot * LOCAL_SIZE + POSITION + 1];
    const z = local[slot * LOCAL_SIZE + POSITION + 2];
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
    if (depth !== world[at + 11]) this.depthRevision++;
    world[at + 11] = depth;
    this.revision[slot]++;
    this.watcher?.moved(slot, SLID);
    this.dirty[slot] = 0;
  }

  private update(slot: number): void {
    this.keptAxes[slot] = 0;
    const { local, world, previous, movedIn, epoch } = this;
    const at = slot * MATRIX_SIZE;
    if (movedIn[slot] !== epoch && movedIn[slot] !== -epoch) {
      movedIn[slot] = epoch;
      for (let i = at; i < at + MATRIX_SIZE; i += 3) {
        previous[i] = world[i];
        previous[i + 1] = world[i + 1];
        previous[i + 2] = world[i + 2];
      }
    }
    const from = slot * LOCAL_SIZE;
    this.rotationInto(localMatrix, slot);
    for (let axis = 0; axis < 3; axis++) {
      const scale = local[from + SCALE + axis];
      localMatrix[9 + axis] = local[from + POSITION + axis];
      if (scale === 1) continue;
      localMatrix[axis * 3] *= scale;
      localMatrix[axis * 3 + 1] *= scale;
      localMatrix[axis * 3 + 2] *= scale;
    }
    const depth = world[at + 11];
    multiplyInto(world, at, world, this.links[slot * LINK_SIZE + PARENT] * MATRIX_SIZE, localMatrix);
    if (depth !== world[at + 11]) this.depthRevision++;
    this.revision[slot]++;
    this.watcher?.moved(slot, CHANGED);
    this.dirty[slot] = 0;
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
    for (let slot = this.after(ROOT, ROOT); slot !== 0; slot = this.after(slot, ROOT)) this.update(slot);
    this.epoch++;
  }

  hash(hash: Hash): void {
    hash.numbers(this.local.subarray(0, this.count * LOCAL_SIZE));
    hash.numbers(this.links.subarray(0, this.count * LINK_SIZE));
  }
}
