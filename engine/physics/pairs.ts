// The pairs of parts that are near each other. Leaves have room to move, so the list changes little from tick to tick,
// and most pairs are settled from typed arrays alone.

import { grown } from "../core/tree.ts";
import type { Part } from "./actor.ts";
import { BoxTree, overlap } from "./box-tree.ts";
import { FLUSH } from "./geometry.ts";
import { LISTENS, type Places, POINTS_SIZE, START } from "./places.ts";

/** A body rests a little way off what holds it up, and still counts as touching. */
export const RESTING_GAP = 0.025;

/** Around each box in the tree, so that shapes that nearly touch are found too. */
export const MARGIN = 0.015;

// A pair.
const LEAF_A = 0;
const LEAF_B = 1;
const TOUCHING = 2;
const PAIR_SIZE = 3;

// The facts of a leaf.
const FLAGS = 0;
const SLOT = 1;
const LAYER = 2;
const MASK = 3;
const FACTS_SIZE = 4;

/** Its box is its shape. */
const PLAIN = 1;
const SOLID = 2;
const FREE = 4;
/** Placed since the last step. */
const MOVED = 8;
/** Added or removed since the last step, so its old pairs are void. */
const RENEWED = 16;

const box = new Float64Array(6);

export class Pairs {
  readonly tree = new BoxTree<Part>();
  #pairs: Int32Array = new Int32Array(PAIR_SIZE * 64);
  #count = 0;
  #facts: Int32Array = new Int32Array(0);
  /** By leaf: the offset of its part from the entity's position, then half the size of the box around that part. */
  #extents: Float64Array = new Float64Array(0);
  /** By leaf: its box in the tree when pairs were last listed. */
  #listedAt: Float64Array = new Float64Array(0);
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
    this.#facts[leaf * FACTS_SIZE + FLAGS] &= MOVED | RENEWED;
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

  /** Has `test` look at each pair that may have begun or ceased to touch. It returns whether they touch. */
  scan(test: (a: Part, b: Part) => boolean): void {
    const firstNew = this.#count * PAIR_SIZE;
    this.tree.pairs(this.#moved, this.#list);
    const { tree } = this;
    const { stepsAwake } = this.places;
    const pairs = this.#pairs;
    const facts = this.#facts;
    const end = this.#count * PAIR_SIZE;
    let kept = 0;
    for (let at = 0; at < end; at += PAIR_SIZE) {
      const a = pairs[at + LEAF_A];
      const b = pairs[at + LEAF_B];
      const either = facts[a * FACTS_SIZE + FLAGS] | facts[b * FACTS_SIZE + FLAGS];
      if (either & RENEWED && at < firstNew) continue;
      let touching = pairs[at + TOUCHING];
      const isAwake = (stepsAwake[facts[a * FACTS_SIZE + SLOT]] | stepsAwake[facts[b * FACTS_SIZE + SLOT]]) !== 0;
      if (isAwake && !this.#isSettled(a, b, touching)) touching = Number(test(tree.itemAt(a), tree.itemAt(b)));
      if (either & MOVED && !tree.overlap(a, b)) continue;
      pairs[kept + LEAF_A] = a;
      pairs[kept + LEAF_B] = b;
      pairs[kept + TOUCHING] = touching;
      kept += PAIR_SIZE;
    }
    this.#count = kept / PAIR_SIZE;
    for (const leaf of this.#moved) {
      facts[leaf * FACTS_SIZE + FLAGS] &= ~(MOVED | RENEWED);
      tree.copyBox(leaf, this.#listedAt);
    }
    this.#moved.length = 0;
  }

  /** Whether boxes alone show that nothing has changed. It has no branches, since none could be predicted. */
  #isSettled(a: number, b: number, touching: number): boolean {
    const { points } = this.places;
    const facts = this.#facts;
    const extents = this.#extents;
    const p = facts[a * FACTS_SIZE + SLOT] * POINTS_SIZE;
    const q = facts[b * FACTS_SIZE + SLOT] * POINTS_SIZE;
    const both = facts[a * FACTS_SIZE + FLAGS] & facts[b * FACTS_SIZE + FLAGS];
    const either = facts[a * FACTS_SIZE + FLAGS] | facts[b * FACTS_SIZE + FLAGS];
    const blocks = +((both & SOLID) !== 0) & +((either & FREE) !== 0);
    const nearest = blocks * RESTING_GAP + FLUSH;
    let staysApart = 0;
    let overlaps = both & PLAIN & ~blocks;
    for (let axis = 0; axis < 3; axis++) {
      const offset = extents[a * 6 + axis] - extents[b * 6 + axis];
      const reach = extents[a * 6 + 3 + axis] + extents[b * 6 + 3 + axis];
      const now = points[p + axis] - points[q + axis] + offset;
      const before = points[p + START + axis] - points[q + START + axis] + offset;
      staysApart |= +(Math.abs(now + before) - Math.abs(now - before) > 2 * (reach + nearest));
      overlaps &= +(Math.abs(now) < reach - 2 * FLUSH);
    }
    return ((touching & overlaps) | (~touching & staysApart)) !== 0;
  }

  #mark(leaf: number, flags: number): void {
    if ((this.#facts[leaf * FACTS_SIZE + FLAGS] & MOVED) === 0) this.#moved.push(leaf);
    this.#facts[leaf * FACTS_SIZE + FLAGS] |= MOVED | flags;
  }

  readonly #list = (a: number, b: number): void => {
    const facts = this.#facts;
    const { marks } = this.places;
    const i = a * FACTS_SIZE;
    const j = b * FACTS_SIZE;
    const isListed = ((facts[i + FLAGS] | facts[j + FLAGS]) & RENEWED) === 0 && overlap(this.#listedAt, a, b);
    if (isListed || facts[i + SLOT] === facts[j + SLOT]) return;
    const isHeard = (marks[facts[i + SLOT]] | marks[facts[j + SLOT]]) & LISTENS;
    if (!isHeard || !(facts[i + LAYER] & facts[j + MASK]) || !(facts[j + LAYER] & facts[i + MASK])) return;
    const at = this.#count++ * PAIR_SIZE;
    if (at === this.#pairs.length) this.#pairs = grown(this.#pairs, at * 2);
    this.#pairs[at + LEAF_A] = a;
    this.#pairs[at + LEAF_B] = b;
    this.#pairs[at + TOUCHING] = 0;
  };
}
