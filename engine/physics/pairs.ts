// The pairs of parts that are near each other. Leaves have room to move, so the list changes little from tick to tick,
// and most pairs are settled from typed arrays alone.

import { grown } from "../core/tree.ts";
import type { Part } from "./actor.ts";
import { BoxTree } from "./box-tree.ts";
import { FLUSH } from "./geometry.ts";
import { overlap, toGrid } from "./grid-box.ts";
import { LISTENS, type Places, POINTS_SIZE, START } from "./places.ts";

/** A body rests a little way off what holds it up, and still counts as touching. */
export const RESTING_GAP = 0.025;

/** Around each box in the tree, so that shapes that nearly touch are found too. */
export const MARGIN = 0.015;

// A pair.
const LEAF_A = 0;
const LEAF_B = 1;
const TOUCHING = 2;
/** 1 where one stops the other. */
const BLOCKS = 3;
const PAIR_SIZE = 4;

// The facts of a leaf.
const SLOT = 0;
const LAYER = 1;
const MASK = 2;
const FACTS_SIZE = 3;

/** Placed since the last step. */
const MOVED = 1;
/** Its box is its shape. */
const PLAIN = 2;
const SOLID = 4;
const FREE = 8;
/** Added or removed since the last step, so its old pairs are void. */
const RENEWED = 16;

const box = new Float64Array(6);

export class Pairs {
  readonly tree = new BoxTree<Part>();
  #pairs: Int32Array = new Int32Array(PAIR_SIZE * 64);
  #count = 0;
  /** Places in `#pairs`, doubled, plus 1 where the boxes disagree with what was known. */
  #doubts: Int32Array = new Int32Array(0);
  #facts: Int32Array = new Int32Array(0);
  /** By leaf: the offset of its part from the entity's position, then half the size of the box around that part. */
  #extents: Float64Array = new Float64Array(0);
  #flags: Uint8Array = new Uint8Array(0);
  /** By leaf: a box around all that its part has covered in this step, then one that lies inside the part. */
  #bounds: Int32Array = new Int32Array(0);
  /** By leaf: its box in the tree when pairs were last listed. */
  #listedAt: Int32Array = new Int32Array(0);
  /** By leaf: the next one of the same actor, or 0. */
  #next: Int32Array = new Int32Array(0);
  readonly #moved: number[] = [];

  constructor(private readonly places: Places) {}

  /** `next` is the leaf of the part that was added before it for the same actor. */
  add(part: Part, next: number): number {
    const leaf = this.tree.add(part);
    if (leaf >= this.#next.length) {
      this.#extents = grown(this.#extents, leaf * 12);
      this.#listedAt = grown(this.#listedAt, leaf * 12);
      this.#facts = grown(this.#facts, leaf * 2 * FACTS_SIZE);
      this.#flags = grown(this.#flags, leaf * 2);
      this.#bounds = grown(this.#bounds, leaf * 24);
      this.#next = grown(this.#next, leaf * 2);
    }
    this.#facts.set([part.slot, part.layer, part.mask], leaf * FACTS_SIZE + SLOT);
    this.#next[leaf] = next;
    this.#mark(leaf, RENEWED);
    return leaf;
  }

  remove({ leaf }: Part): void {
    this.#mark(leaf, RENEWED);
    this.tree.remove(leaf);
  }

  /** Call after a part has turned, and then `place` it. */
  measure({ leaf, ox, oy, oz, ex, ey, ez, isPlain, isTrigger, actor }: Part): void {
    this.#extents.set([ox, oy, oz, ex, ey, ez], leaf * 6);
    this.#flags[leaf] &= MOVED | RENEWED;
    this.#mark(leaf, (isPlain ? PLAIN : 0) | (isTrigger ? 0 : SOLID) | (actor.isFree ? FREE : 0));
  }

  widthOf(leaf: number): number {
    return leaf === 0 ? 0 : this.#extents[leaf * 6 + 3] + this.#extents[leaf * 6 + 4];
  }

  /** Makes an actor's leaves cover every position in the box that starts at `positions[at]`. */
  place(firstLeaf: number, positions: Float64Array, at: number): void {
    const extents = this.#extents;
    for (let leaf = firstLeaf; leaf !== 0; leaf = this.#next[leaf]) {
      for (let axis = 0; axis < 3; axis++) {
        const reach = extents[leaf * 6 + 3 + axis] + MARGIN;
        box[axis] = positions[at + axis] + extents[leaf * 6 + axis] - reach;
        box[axis + 3] = positions[at + 3 + axis] + extents[leaf * 6 + axis] + reach;
      }
      this.#mark(leaf, 0);
      this.tree.place(leaf, box);
    }
  }

  /**
   * Has `test` look at each pair that may have begun or ceased to touch. It gets the lower slot first, and returns
   * whether they touch. `awake` are the slots that have changed lately.
   */
  scan(awake: readonly number[], test: (a: Part, b: Part) => boolean): void {
    const { tree } = this;
    const firstNew = this.#count * PAIR_SIZE;
    tree.prepare();
    for (const leaf of this.#moved) tree.neighbours(leaf, this.#list);
    this.#bound(awake);
    this.#settleDoubts(this.#findDoubts(), firstNew, test);
    for (const leaf of this.#moved) {
      this.#flags[leaf] &= ~(MOVED | RENEWED);
      tree.copyBox(leaf, this.#listedAt);
    }
    this.#moved.length = 0;
  }

  #bound(slots: readonly number[]): void {
    const { points, firstLeaves } = this.places;
    const bounds = this.#bounds;
    const extents = this.#extents;
    const flags = this.#flags;
    const next = this.#next;
    for (let i = 0; i < slots.length; i++) {
      const at = slots[i] * POINTS_SIZE;
      for (let leaf = firstLeaves[slots[i]]; leaf !== 0; leaf = next[leaf]) {
        const gap = flags[leaf] & SOLID ? RESTING_GAP / 2 + FLUSH : FLUSH;
        const inset = flags[leaf] & PLAIN ? FLUSH : Infinity;
        for (let axis = 0; axis < 3; axis++) {
          const now = points[at + axis] + extents[leaf * 6 + axis];
          const halfMove = (points[at + axis] - points[at + START + axis]) / 2;
          const reach = extents[leaf * 6 + 3 + axis];
          const swept = reach + Math.abs(halfMove) + gap;
          bounds[leaf * 12 + axis] = toGrid(now - halfMove - swept);
          bounds[leaf * 12 + axis + 3] = toGrid(now - halfMove + swept);
          bounds[leaf * 12 + axis + 6] = toGrid(now - reach + inset);
          bounds[leaf * 12 + axis + 9] = toGrid(now + reach - inset) - 1;
        }
      }
    }
  }

  /** Lists in `#doubts` the pairs that boxes alone do not settle, and counts them. No branch here could be predicted. */
  #findDoubts(): number {
    if (this.#doubts.length <= this.#count) this.#doubts = new Int32Array(this.#count * 2 + 1);
    const doubts = this.#doubts;
    const pairs = this.#pairs;
    const flags = this.#flags;
    const bounds = this.#bounds;
    let count = 0;
    for (let at = 0, end = this.#count * PAIR_SIZE; at < end; at += PAIR_SIZE) {
      const a = pairs[at + LEAF_A];
      const b = pairs[at + LEAF_B];
      const touching = pairs[at + TOUCHING];
      // Still apart if their outer boxes are, and still touching if their inner ones are and neither stops the other.
      const boxesTouch = overlap(bounds, a * 12 + touching * 6, b * 12 + touching * 6);
      const differs = (boxesTouch ^ touching) | (pairs[at + BLOCKS] & touching);
      doubts[count] = at * 2 + differs;
      count += differs | ((flags[a] | flags[b]) & MOVED);
    }
    return count;
  }

  #settleDoubts(count: number, firstNew: number, test: (a: Part, b: Part) => boolean): void {
    const { tree } = this;
    const pairs = this.#pairs;
    const flags = this.#flags;
    // Backwards, so that the last pair, which fills a gap, has had its turn.
    for (let i = count - 1; i >= 0; i--) {
      const at = this.#doubts[i] >> 1;
      const a = pairs[at + LEAF_A];
      const b = pairs[at + LEAF_B];
      const either = flags[a] | flags[b];
      const isVoid = (either & RENEWED) !== 0 && at < firstNew;
      if (!isVoid && this.#doubts[i] & 1 && this.#isAwake(a, b)) {
        pairs[at + TOUCHING] = test(tree.itemAt(a), tree.itemAt(b)) ? 1 : 0;
      }
      if (!isVoid && (!(either & MOVED) || tree.overlap(a, b))) continue;
      const last = --this.#count * PAIR_SIZE;
      for (let member = 0; member < PAIR_SIZE; member++) pairs[at + member] = pairs[last + member];
    }
  }

  #isAwake(a: number, b: number): boolean {
    const { stepsAwake } = this.places;
    return (stepsAwake[this.#facts[a * FACTS_SIZE + SLOT]] | stepsAwake[this.#facts[b * FACTS_SIZE + SLOT]]) !== 0;
  }

  #mark(leaf: number, flags: number): void {
    if ((this.#flags[leaf] & MOVED) === 0) this.#moved.push(leaf);
    this.#flags[leaf] |= MOVED | flags;
  }

  readonly #list = (a: number, b: number): void => {
    const facts = this.#facts;
    const flags = this.#flags;
    const { marks } = this.places;
    const i = a * FACTS_SIZE;
    const j = b * FACTS_SIZE;
    // Two that have both moved find each other.
    if (flags[b] & MOVED && b < a) return;
    const isListed = ((flags[a] | flags[b]) & RENEWED) === 0 && overlap(this.#listedAt, a * 6, b * 6);
    if (isListed || facts[i + SLOT] === facts[j + SLOT]) return;
    const isHeard = (marks[facts[i + SLOT]] | marks[facts[j + SLOT]]) & LISTENS;
    if (!isHeard || !(facts[i + LAYER] & facts[j + MASK]) || !(facts[j + LAYER] & facts[i + MASK])) return;
    const at = this.#count++ * PAIR_SIZE;
    if (at === this.#pairs.length) this.#pairs = grown(this.#pairs, at * 2);
    const isInOrder = facts[i + SLOT] < facts[j + SLOT];
    this.#pairs[at + LEAF_A] = isInOrder ? a : b;
    this.#pairs[at + LEAF_B] = isInOrder ? b : a;
    this.#pairs[at + TOUCHING] = 0;
    this.#pairs[at + BLOCKS] = flags[a] & flags[b] & SOLID && (flags[a] | flags[b]) & FREE ? 1 : 0;
  };
}
