// What is where: a tree of boxes in typed arrays. Leaves that move only stretch the boxes above them, and the tree is
// built afresh once walking it has cost many times what that takes. The order of results depends on its history.

import { grown } from "../core/grown.ts";
import type { XYZ } from "../core/vector.ts";
import { GRID_LIMIT, overlap, toGrid, UNITS_PER_METRE } from "./grid-box.ts";

const NONE = 0;
// A node is its box, then its two halves, so that a visit reads one cache line.
const LEFT = 6;
const RIGHT = 7;
const SIZE = 8;
/** Visits for each leaf, between builds. */
const WEAR_LIMIT = 100;
const MAX_INSERT_DEPTH = 48;

/** Deep enough, since each fork of a build halves the spread along one of three 32-bit axes, or else the count. */
const stack = new Int32Array(256);

export class BoxTree<Item> {
  #nodes: Int32Array = new Int32Array(SIZE);
  #parent: Int32Array = new Int32Array(1);
  /** A leaf below has moved since the node's box was worked out. */
  #stale: Uint8Array = new Uint8Array(1);
  readonly #items: (Item | undefined)[] = [undefined];
  readonly #free: number[] = [];
  readonly #unplaced = new Set<number>();
  #root = NONE;
  #leafCount = 0;
  #wear = 0;

  /** Returns its leaf, which needs a `place`. */
  add(item: Item): number {
    const leaf = this.#take(item);
    this.#unplaced.add(leaf);
    this.#leafCount++;
    return leaf;
  }

  remove(leaf: number): void {
    const parent = this.#parent[leaf];
    if (parent !== NONE) {
      this.#replace(parent, siblingOf(this.#nodes, parent, leaf));
      this.#free.push(parent);
    } else if (this.#root === leaf) this.#root = NONE;
    this.#unplaced.delete(leaf);
    this.#items[leaf] = undefined;
    this.#free.push(leaf);
    this.#leafCount--;
  }

  /** `box` is in metres. */
  place(leaf: number, box: Float64Array): void {
    const nodes = this.#nodes;
    for (let i = 0; i < 6; i++) nodes[leaf * SIZE + i] = toGrid(box[i]);
    this.#stretch(this.#parent[leaf]);
  }

  itemAt(leaf: number): Item {
    return this.#items[leaf] as Item;
  }

  /** Visits what may overlap a box in metres. */
  search(box: Float64Array, visit: (item: Item) => void): void {
    this.prepare();
    // The node that stands for "none" lends its box.
    this.place(NONE, box);
    if (this.#root !== NONE) this.#search(this.#root, visit);
  }

  /** Visits what the line from `from` along `move` may cross. `visit` returns the share of it that still matters. */
  trace(from: XYZ, move: XYZ, visit: (item: Item) => number): void {
    this.prepare();
    const nodes = this.#nodes;
    const start = [from.x, from.y, from.z];
    const step = [move.x, move.y, move.z];
    let limit = 1;
    const entryOf = (node: number): number => {
      let enters = 0;
      let leaves = limit;
      for (let axis = 0; axis < 3; axis++) {
        const low = (edgeOf(nodes[node * SIZE + axis], -1) - start[axis]) / step[axis];
        const high = (edgeOf(nodes[node * SIZE + axis + 3], 1) - start[axis]) / step[axis];
        enters = Math.max(enters, Math.min(low, high));
        leaves = Math.min(leaves, Math.max(low, high));
      }
      return enters > leaves ? Infinity : enters || 0;
    };
    // The nearer half goes first, since a hit in it spares the other.
    const descend = (node: number, enters: number): void => {
      this.#wear++;
      if (enters > limit) return;
      const left = nodes[node * SIZE + LEFT];
      const right = nodes[node * SIZE + RIGHT];
      if (left === NONE) limit = visit(this.#items[node] as Item);
      else {
        const atLeft = entryOf(left);
        const atRight = entryOf(right);
        descend(atLeft <= atRight ? left : right, Math.min(atLeft, atRight));
        descend(atLeft <= atRight ? right : left, Math.max(atLeft, atRight));
      }
    };
    if (this.#root !== NONE) descend(this.#root, entryOf(this.#root));
  }

  /** Visits the other leaves that overlap one. A removed leaf has none. Call `prepare` first. */
  neighbours(leaf: number, visit: (leaf: number, other: number) => void): void {
    if (this.#items[leaf] === undefined) return;
    const nodes = this.#nodes;
    const parent = this.#parent;
    let top = 0;
    let visits = 0;
    // Going up from the leaf skips the half of each fork that is known to overlap it.
    for (let node = leaf; parent[node] !== NONE; node = parent[node]) {
      const sibling = siblingOf(nodes, parent[node], node);
      stack[top] = sibling;
      top += overlap(nodes, leaf * SIZE, sibling * SIZE);
    }
    for (; top > 0; visits++) {
      const node = stack[--top];
      const left = nodes[node * SIZE + LEFT];
      const right = nodes[node * SIZE + RIGHT];
      if (left === NONE) visit(leaf, node);
      else {
        stack[top] = left;
        top += overlap(nodes, leaf * SIZE, left * SIZE);
        stack[top] = right;
        top += overlap(nodes, leaf * SIZE, right * SIZE);
      }
    }
    this.#wear += visits;
  }

  /** Catches up with what has been added and placed. */
  prepare(): void {
    if (this.#stale[this.#root] === 1) this.#fit(this.#root);
    const isWorn = this.#wear > this.#leafCount * WEAR_LIMIT;
    if (this.#unplaced.size === 0 && !isWorn) return;
    const isMostlyNew = this.#root === NONE || this.#unplaced.size * 4 > this.#leafCount;
    if (isWorn || isMostlyNew || ![...this.#unplaced].every((leaf) => this.#insert(leaf))) this.#build();
    this.#unplaced.clear();
    if (this.#stale[this.#root] === 1) this.#fit(this.#root);
  }

  #search(node: number, visit: (item: Item) => void): void {
    const nodes = this.#nodes;
    this.#wear++;
    if (overlap(nodes, node * SIZE, NONE) === 0) return;
    if (nodes[node * SIZE + LEFT] === NONE) visit(this.#items[node] as Item);
    else {
      this.#search(nodes[node * SIZE + LEFT], visit);
      this.#search(nodes[node * SIZE + RIGHT], visit);
    }
  }

  #take(item?: Item): number {
    const node = this.#free.pop() ?? this.#items.length;
    if (node >= this.#parent.length) {
      const capacity = node * 2;
      this.#nodes = grown(this.#nodes, capacity * SIZE);
      this.#parent = grown(this.#parent, capacity);
      this.#stale = grown(this.#stale, capacity);
    }
    this.#items[node] = item;
    this.#nodes[node * SIZE + LEFT] = this.#parent[node] = NONE;
    this.#stale[node] = 0;
    return node;
  }

  #join(left: number, right: number): number {
    const node = this.#take();
    this.#nodes[node * SIZE + LEFT] = left;
    this.#nodes[node * SIZE + RIGHT] = right;
    this.#parent[left] = this.#parent[right] = node;
    this.#fit(node);
    return node;
  }

  #replace(old: number, node: number, parent: number = this.#parent[old]): void {
    this.#parent[node] = parent;
    if (parent === NONE) this.#root = node;
    else this.#nodes[parent * SIZE + (this.#nodes[parent * SIZE + LEFT] === old ? LEFT : RIGHT)] = node;
    this.#stretch(parent);
  }

  #stretch(from: number): void {
    const stale = this.#stale;
    for (let node = from; node !== NONE && stale[node] === 0; node = this.#parent[node]) stale[node] = 1;
  }

  /** Takes a fork. Leaves are never stale. */
  #fit(node: number): void {
    const nodes = this.#nodes;
    const left = nodes[node * SIZE + LEFT];
    const right = nodes[node * SIZE + RIGHT];
    if (this.#stale[left] === 1) this.#fit(left);
    if (this.#stale[right] === 1) this.#fit(right);
    for (let i = 0; i < 3; i++) {
      nodes[node * SIZE + i] = lesser(nodes[left * SIZE + i], nodes[right * SIZE + i]);
      nodes[node * SIZE + i + 3] = ~lesser(~nodes[left * SIZE + i + 3], ~nodes[right * SIZE + i + 3]);
    }
    this.#stale[node] = 0;
  }

  /** False where the tree has grown too deep. */
  #insert(leaf: number): boolean {
    const nodes = this.#nodes;
    let node = this.#root;
    for (let depth = 0; nodes[node * SIZE + LEFT] !== NONE; depth++) {
      if (depth > MAX_INSERT_DEPTH) return false;
      const [left, right] = [nodes[node * SIZE + LEFT], nodes[node * SIZE + RIGHT]];
      node = distance(nodes, leaf, left) < distance(nodes, leaf, right) ? left : right;
    }
    const parent = this.#parent[node];
    this.#replace(node, this.#join(node, leaf), parent);
    return true;
  }

  #build(): void {
    const leaves = new Int32Array(this.#leafCount);
    const nodes = this.#nodes;
    let count = 0;
    this.#free.length = this.#wear = 0;
    this.#stale.fill(0);
    for (let node = this.#items.length - 1; node > NONE; node--) {
      if (this.#items[node] === undefined) this.#free.push(node);
      else leaves[count++] = node;
    }
    const split = (from: number, to: number): number => {
      if (to - from === 1) return leaves[from];
      let [axis, spread, middle] = [0, 0, 0];
      for (let tried = 0; tried < 3 && to - from > 2; tried++) {
        let low = Infinity;
        let high = -Infinity;
        for (let i = from; i < to; i++) {
          const at = centre(nodes, leaves[i], tried);
          if (at < low) low = at;
          if (at > high) high = at;
        }
        if (high - low > spread) [axis, spread, middle] = [tried, high - low, (low + high) / 2];
      }
      let cut = from;
      for (let i = from; i < to; i++) {
        const leaf = leaves[i];
        if (centre(nodes, leaf, axis) >= middle) continue;
        leaves[i] = leaves[cut];
        leaves[cut++] = leaf;
      }
      if (cut === from || cut === to) cut = (from + to) >> 1;
      return this.#join(split(from, cut), split(cut, to));
    };
    this.#root = count > 0 ? split(0, count) : NONE;
    this.#parent[this.#root] = NONE;
  }
}

function siblingOf(nodes: Int32Array, parent: number, node: number): number {
  return nodes[parent * SIZE + LEFT] ^ nodes[parent * SIZE + RIGHT] ^ node;
}

/** With no branch, since none could be predicted. */
function lesser(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

/** The furthest that a box's side may truly lie, in metres. */
function edgeOf(units: number, outwards: number): number {
  return units === GRID_LIMIT * outwards ? Infinity * outwards : (units + outwards) / UNITS_PER_METRE;
}

/** Doubled, since it is only compared. */
function centre(nodes: Int32Array, node: number, axis: number): number {
  return nodes[node * SIZE + axis] + nodes[node * SIZE + axis + 3];
}

function distance(nodes: Int32Array, a: number, b: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += Math.abs(centre(nodes, a, axis) - centre(nodes, b, axis));
  return sum;
}
