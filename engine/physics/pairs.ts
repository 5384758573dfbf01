// Which parts may have begun or ceased to touch in a step. Most pairs are settled from typed arrays alone.

import { grown } from "../core/grown.ts";
import type { Part } from "./actor.ts";
import { EXTENTS_SIZE, HALF, timeOfBoxes } from "./box-sweep.ts";
import { BoxTree } from "./box-tree.ts";
import { FLUSH } from "./geometry.ts";
import { overlap, toGrid } from "./grid-box.ts";
import { PairSet } from "./pair-set.ts";
import { LISTENS, type Places, POINTS_SIZE, START } from "./places.ts";
import { StripSweep } from "./strip-sweep.ts";

/** A body rests a little way off what holds it up, and still counts as touching. */
export const RESTING_GAP = 0.025;

/** Around each box in the tree, so that shapes that nearly touch are found too. */
export const MARGIN = 0.015;

/** Asking the tree for one part's neighbours costs about as much as sweeping this many parts. */
const SEARCH_COST = 8;
/** A sweep costs as much as this many searches before it begins. */
const SWEEP_SETUP = 100;

// The facts of a leaf.
const SLOT = 0;
const LAYER = 1;
const MASK = 2;
const FLAGS = 3;
const FACTS_SIZE = 4;

const LIVE = 1;
/** Its box is its shape, and has a thickness. */
const PLAIN = 2;
const SOLID = 4;
const FREE = 8;
/** Added or removed since the last step, so its old pairs are void. */
const RENEWED = 16;

/** The bounds of a leaf: a box around all that its part has covered in this step. */
const BOUNDS_SIZE = 6;

const box = new Float64Array(6);

export class Pairs {
  readonly tree = new BoxTree<Part>();
  #facts: Int32Array = new Int32Array(0);
  #bounds: Int32Array = new Int32Array(0);
  #extents: Float64Array = new Float64Array(0);
  /** By leaf: its neighbours in the list of its actor's leaves, or 0. */
  #next: Int32Array = new Int32Array(0);
  #previous: Int32Array = new Int32Array(0);
  /** The leaves that are new, or whose actor has changed lately. */
  #awake: Int32Array = new Int32Array(0);
  #awakeCount = 0;
  /** Every leaf, if `#isListed`. */
  #leaves: Int32Array = new Int32Array(0);
  #isListed = false;
  #leafCount = 0;
  readonly #renewed: number[] = [];
  /** Pairs of leaves, with the lower slot first. The first of an old pair turns to 0 once it has been dealt with. */
  #touching = new PairSet();
  #touched = new PairSet();
  readonly #near = new PairSet();
  readonly #doubts = new PairSet();
  readonly #sweep = new StripSweep(BOUNDS_SIZE, this.#near);

  constructor(private readonly places: Places) {}

  add(part: Part): void {
    const leaf = this.tree.add(part);
    if (leaf >= this.#next.length) {
      this.#extents = grown(this.#extents, leaf * 2 * EXTENTS_SIZE);
      this.#facts = grown(this.#facts, leaf * 2 * FACTS_SIZE);
      this.#bounds = grown(this.#bounds, leaf * 2 * BOUNDS_SIZE);
      this.#next = grown(this.#next, leaf * 2);
      this.#previous = grown(this.#previous, leaf * 2);
      this.#awake = new Int32Array(leaf * 2);
      this.#leaves = new Int32Array(leaf * 2);
    }
    this.#facts.set([part.slot, part.layer, part.mask], leaf * FACTS_SIZE + SLOT);
    const { firstLeaves } = this.places;
    this.#next[leaf] = firstLeaves[part.slot];
    this.#previous[leaf] = 0;
    part.leaf = this.#previous[this.#next[leaf]] = firstLeaves[part.slot] = leaf;
    this.#renew(leaf, LIVE);
    this.#leafCount++;
  }

  remove(part: Part): void {
    const { leaf, slot } = part;
    const [previous, next] = [this.#previous[leaf], this.#next[leaf]];
    if (previous === 0) this.places.firstLeaves[slot] = next;
    else this.#next[previous] = next;
    this.#previous[next] = previous;
    part.isRemoved = true;
    this.#renew(leaf, 0);
    this.#leafCount--;
    this.tree.remove(leaf);
  }

  /** Call after a part has turned, and then `place` it. */
  measure({ leaf, ox, oy, oz, ex, ey, ez, isPlain, isTrigger, actor }: Part): void {
    const extents = this.#extents;
    const at = leaf * EXTENTS_SIZE;
    extents[at] = ox;
    extents[at + 1] = oy;
    extents[at + 2] = oz;
    extents[at + HALF] = ex;
    extents[at + HALF + 1] = ey;
    extents[at + HALF + 2] = ez;
    this.#facts[leaf * FACTS_SIZE + FLAGS] &= LIVE | RENEWED;
    this.#facts[leaf * FACTS_SIZE + FLAGS] |=
      (isPlain && ex * ey * ez > 0 ? PLAIN : 0) | (isTrigger ? 0 : SOLID) | (actor.isFree ? FREE : 0);
  }

  /** Whether `timeOfBoxes` can tell when two leaves touch: they are plain boxes, and neither stops the other. */
  areBoxes(a: number, b: number): boolean {
    const first = this.#facts[a * FACTS_SIZE + FLAGS];
    const second = this.#facts[b * FACTS_SIZE + FLAGS];
    return (first & second & PLAIN) !== 0 && !(first & second & SOLID && (first | second) & FREE);
  }

  timeOfBoxes(a: number, b: number, wasTouching: boolean): number {
    const p = this.#facts[a * FACTS_SIZE + SLOT] * POINTS_SIZE;
    const q = this.#facts[b * FACTS_SIZE + SLOT] * POINTS_SIZE;
    return timeOfBoxes(this.places.points, p, q, this.#extents, a * EXTENTS_SIZE, b * EXTENTS_SIZE, wasTouching);
  }

  widthOf(leaf: number): number {
    return leaf === 0 ? 0 : this.#extents[leaf * EXTENTS_SIZE + HALF] + this.#extents[leaf * EXTENTS_SIZE + HALF + 1];
  }

  /** Makes an actor's leaves cover every position in the box that starts at `positions[at]`. */
  place(firstLeaf: number, positions: Float64Array, at: number): void {
    for (let leaf = firstLeaf; leaf !== 0; leaf = this.#next[leaf]) this.placeLeaf(leaf, positions, at);
  }

  placeLeaf(leaf: number, positions: Float64Array, at: number): void {
    const extents = this.#extents;
    for (let axis = 0; axis < 3; axis++) {
      const reach = extents[leaf * EXTENTS_SIZE + HALF + axis] + MARGIN;
      box[axis] = positions[at + axis] + extents[leaf * EXTENTS_SIZE + axis] - reach;
      box[axis + 3] = positions[at + 3 + axis] + extents[leaf * EXTENTS_SIZE + axis] + reach;
    }
    this.tree.place(leaf, box);
  }

  /**
   * Has `test` look at each pair that may have begun or ceased to touch. It gets their leaves, the lower slot first, and
   * returns whether they touch. `awake` are the slots that have changed lately. `beforeSearch` must place their leaves.
   */
  scan(awake: readonly number[], test: (a: number, b: number) => boolean, beforeSearch: () => void): void {
    if (awake.length === 0 && this.#renewed.length === 0) return;
    // Each loop has a method to itself, or V8 compiles the first before it knows the rest and discards it every tick.
    [this.#touched, this.#touching] = [this.#touching, this.#touched];
    this.#touching.count = this.#near.count = this.#doubts.count = 0;
    if (this.#renewed.length > 0) this.#dropRenewed();
    this.#touched.index();
    this.#listAwake(awake);
    this.#bound();
    if ((this.#awakeCount - SWEEP_SETUP) * SEARCH_COST < this.#leafCount) {
      beforeSearch();
      this.#searchAround();
    } else {
      if (!this.#isListed) this.#listLeaves();
      this.#sweep.run(this.#bounds, this.#leaves, this.#leafCount);
    }
    this.#sortNear();
    this.#sortRest();
    for (const leaf of this.#renewed.splice(0)) this.#facts[leaf * FACTS_SIZE + FLAGS] &= ~RENEWED;
    this.#testDoubts(test);
  }

  #renew(leaf: number, flags: number): void {
    if (!(this.#facts[leaf * FACTS_SIZE + FLAGS] & RENEWED)) this.#renewed.push(leaf);
    this.#facts[leaf * FACTS_SIZE + FLAGS] = RENEWED | flags;
    this.#isListed = false;
  }

  #dropRenewed(): void {
    const { items, count } = this.#touched;
    const facts = this.#facts;
    this.#touched.count = 0;
    for (let at = 0; at < count * 2; at += 2) {
      const either = facts[items[at] * FACTS_SIZE + FLAGS] | facts[items[at + 1] * FACTS_SIZE + FLAGS];
      if (!(either & RENEWED)) this.#touched.add(items[at], items[at + 1]);
    }
  }

  #listLeaves(): void {
    this.#isListed = true;
    for (let leaf = 0, count = 0; count < this.#leafCount; leaf++) {
      if (this.#facts[leaf * FACTS_SIZE + FLAGS] & LIVE) this.#leaves[count++] = leaf;
    }
  }

  #listAwake(slots: readonly number[]): void {
    const { firstLeaves, stepsAwake } = this.places;
    const facts = this.#facts;
    const next = this.#next;
    const awake = this.#awake;
    let count = 0;
    for (const leaf of this.#renewed) {
      const isLive = facts[leaf * FACTS_SIZE + FLAGS] & LIVE;
      if (isLive && stepsAwake[facts[leaf * FACTS_SIZE + SLOT]] === 0) awake[count++] = leaf;
    }
    for (let i = 0; i < slots.length; i++) {
      for (let leaf = firstLeaves[slots[i]]; leaf !== 0; leaf = next[leaf]) awake[count++] = leaf;
    }
    this.#awakeCount = count;
  }

  #bound(): void {
    const { points } = this.places;
    const bounds = this.#bounds;
    const extents = this.#extents;
    const facts = this.#facts;
    const awake = this.#awake;
    for (let i = 0; i < this.#awakeCount; i++) {
      const leaf = awake[i];
      const at = facts[leaf * FACTS_SIZE + SLOT] * POINTS_SIZE;
      const gap = facts[leaf * FACTS_SIZE + FLAGS] & SOLID ? RESTING_GAP / 2 + FLUSH : FLUSH;
      for (let axis = 0; axis < 3; axis++) {
        const now = points[at + axis] + extents[leaf * EXTENTS_SIZE + axis];
        const halfMove = (points[at + axis] - points[at + START + axis]) / 2;
        const swept = extents[leaf * EXTENTS_SIZE + HALF + axis] + Math.abs(halfMove) + gap;
        bounds[leaf * BOUNDS_SIZE + axis] = toGrid(now - halfMove - swept);
        bounds[leaf * BOUNDS_SIZE + axis + 3] = toGrid(now - halfMove + swept);
      }
    }
  }

  #searchAround(): void {
    this.tree.prepare();
    for (let i = 0; i < this.#awakeCount; i++) this.tree.neighbours(this.#awake[i], this.#onNeighbour);
  }

  readonly #onNeighbour = (leaf: number, other: number): void => {
    // Two that are awake find each other.
    if (other < leaf && this.#isAwake(other)) return;
    if (overlap(this.#bounds, leaf * BOUNDS_SIZE, other * BOUNDS_SIZE)) this.#near.add(leaf, other);
  };

  #isAwake(leaf: number): boolean {
    const at = leaf * FACTS_SIZE;
    return (this.places.stepsAwake[this.#facts[at + SLOT]] | (this.#facts[at + FLAGS] & RENEWED)) !== 0;
  }

  /** Settles the pairs of boxes that are as they were. Any other that is near is in doubt. */
  #sortNear(): void {
    const { items, count } = this.#near;
    const { marks, stepsAwake } = this.places;
    const facts = this.#facts;
    const touched = this.#touched;
    for (let at = 0; at < count * 2; at += 2) {
      // Swaps them with no branch, since none could be predicted.
      const isSwapped = (facts[items[at + 1] * FACTS_SIZE + SLOT] - facts[items[at] * FACTS_SIZE + SLOT]) >>> 31;
      const a = items[at + isSwapped];
      const b = items[at + 1 - isSwapped];
      const i = a * FACTS_SIZE;
      const j = b * FACTS_SIZE;
      const p = facts[i + SLOT];
      const q = facts[j + SLOT];
      const isAwake = stepsAwake[p] | stepsAwake[q] | ((facts[i + FLAGS] | facts[j + FLAGS]) & RENEWED);
      if (p === q || !isAwake || !((marks[p] | marks[q]) & LISTENS)) continue;
      if (!(facts[i + LAYER] & facts[j + MASK]) || !(facts[j + LAYER] & facts[i + MASK])) continue;
      const place = touched.find(a, b);
      if (place >= 0) touched.items[place * 2] = 0;
      const wasTouching = place >= 0;
      if (!this.areBoxes(a, b) || this.timeOfBoxes(a, b, wasTouching) <= 1 !== wasTouching) this.#doubts.add(a, b);
      else if (wasTouching) this.#touching.add(a, b);
    }
  }

  /** Old pairs that were not found again are asleep, or have jumped apart. */
  #sortRest(): void {
    const { items, count } = this.#touched;
    for (let at = 0; at < count * 2; at += 2) {
      if (items[at] === 0) continue;
      const isAwake = this.#isAwake(items[at]) || this.#isAwake(items[at + 1]);
      (isAwake ? this.#doubts : this.#touching).add(items[at], items[at + 1]);
    }
  }

  #testDoubts(test: (a: number, b: number) => boolean): void {
    const { items, count } = this.#doubts;
    for (let at = 0; at < count * 2; at += 2) {
      if (test(items[at], items[at + 1])) this.#touching.add(items[at], items[at + 1]);
    }
  }
}
