import { grown } from "../core/grown.ts";
import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Transforms } from "../core/transforms.ts";
import { ROOT } from "../core/tree.ts";

const UNLISTED = 0;
const LISTED = 1;
/** A height above any other. */
const GROUND = 2 ** 100;

/**
 * Keeps slots from far to near. Those at one depth go by height, if asked, and then as they stand in the tree.
 * Only the slots whose place changed are sorted, and then merged into the rest.
 */
export class DrawOrder {
  slots: Int32Array = new Int32Array(0);
  count = 0;
  // These are indexed by slot.
  /** Along the view, growing towards the camera. Where the camera stands plays no part, so panning sorts nothing. */
  depths: Float32Array = new Float32Array(0);
  /** A bit for each painter that shows the slot. */
  masks: Uint8Array = new Uint8Array(0);
  #heights: Float32Array = new Float32Array(0);
  #ranks: Int32Array = new Int32Array(0);
  #states: Uint8Array = new Uint8Array(0);
  /** Past the highest slot that has been shown. */
  #end = 0;
  #rankedTree = -1;
  /** While the view is along z, all that the order was last made from. */
  #sortedFor: string | undefined;

  constructor(private readonly transforms: Transforms) {}

  show(slot: number, bit: number): void {
    if (slot >= this.masks.length) this.#grow();
    if (this.masks[slot] === 0) this.#sortedFor = undefined;
    this.masks[slot] |= bit;
    this.#end = Math.max(this.#end, slot + 1);
  }

  hide(slot: number, bits: number): void {
    if (this.masks[slot] & bits) this.#sortedFor = undefined;
    this.masks[slot] &= ~bits;
  }

  /** `back` is the camera's +z axis. Slots with a bit of `groundBits` lie behind all others at their depth. */
  update(backX: number, backY: number, backZ: number, byHeight: boolean, groundBits: number): void {
    const wasRanked = this.#rank();
    const onlyDepths =
      backX === 0 && backY === 0 && !byHeight ? `${backZ} ${this.transforms.depthRevision}` : undefined;
    if (wasRanked && onlyDepths && onlyDepths === this.#sortedFor) return;
    this.#sortedFor = onlyDepths;
    const { slots, depths, masks } = this;
    const { world } = this.transforms;
    const heights = this.#heights;
    const states = this.#states;
    const moved: number[] = [];
    let isChanged = !wasRanked;
    // By slot and not in drawing order, so that memory is read straight through.
    for (let slot = 0, end = this.#end; slot < end; slot++) {
      const mask = masks[slot];
      if (mask === 0) {
        isChanged ||= states[slot] === LISTED;
        states[slot] = UNLISTED;
        continue;
      }
      const from = slot * MATRIX_SIZE + 9;
      const y = world[from + 1];
      const depth = Math.fround(world[from] * backX + y * backY + world[from + 2] * backZ);
      const height = !byHeight ? 0 : mask & groundBits ? GROUND : Math.fround(y);
      if (depth === depths[slot] && height === heights[slot] && states[slot] === LISTED) continue;
      depths[slot] = depth || 0;
      heights[slot] = height || 0;
      states[slot] = UNLISTED;
      moved.push(slot);
    }
    if (!isChanged && moved.length === 0) return;
    let kept = 0;
    for (let at = 0, { count } = this; at < count; at++) {
      const slot = slots[at];
      if (states[slot] === UNLISTED) continue;
      if (wasRanked || kept === 0 || this.#compare(slots[kept - 1], slot) < 0) slots[kept++] = slot;
      else moved.push(slot);
    }
    for (const slot of moved) states[slot] = LISTED;
    this.count = kept + moved.length;
    moved.sort(this.#compare);
    while (moved.length > 0) {
      const slot = moved.pop() as number;
      const place = this.#placeOf(slot, kept);
      slots.copyWithin(place + moved.length + 1, place, kept);
      slots[place + moved.length] = slot;
      kept = place;
    }
  }

  /** The index of the first slot from `low` on that is nearer than `depth`. */
  endOf(depth: number, low: number): number {
    for (let high = this.count; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.depths[this.slots[middle]] > depth) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  readonly #compare = (a: number, b: number): number =>
    this.depths[a] - this.depths[b] || this.#heights[b] - this.#heights[a] || this.#ranks[a] - this.#ranks[b];

  #placeOf(slot: number, high: number): number {
    let low = 0;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#compare(this.slots[middle], slot) > 0) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Numbers the slots as they stand in the tree. Returns true if the numbers were up to date. */
  #rank(): boolean {
    const { transforms } = this;
    if (transforms.version === this.#rankedTree) return true;
    this.#rankedTree = transforms.version;
    if (transforms.count > this.masks.length) this.#grow();
    let rank = 0;
    for (let slot = transforms.after(ROOT, ROOT); slot !== 0; slot = transforms.after(slot, ROOT)) {
      this.#ranks[slot] = rank++;
    }
    return false;
  }

  #grow(): void {
    const capacity = Math.ceil(this.transforms.count * 1.5);
    this.slots = grown(this.slots, capacity);
    this.depths = grown(this.depths, capacity);
    this.masks = grown(this.masks, capacity);
    this.#heights = grown(this.#heights, capacity);
    this.#ranks = grown(this.#ranks, capacity);
    this.#states = grown(this.#states, capacity);
  }
}
