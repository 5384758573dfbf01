// The broad phase: a tree of boxes in typed arrays. Leaves that move only stretch the boxes above them, and the tree is
// built afresh once walking it has cost many times what that takes. The order of results depends on its history.

import { grown } from "../core/tree.ts";
import type { XYZ } from "../core/vector.ts";

const NONE = 0;
/** Visits for each leaf, between builds. */
const WEAR_LIMIT = 500;
const MAX_INSERT_DEPTH = 48;

export class BoxTree<Item> {
  /** For each node: the lowest x, y and z, then the highest. */
  #boxes: Float64Array = new Float64Array(0);
  #left: Int32Array = new Int32Array(0);
  #right: Int32Array = new Int32Array(0);
  #parent: Int32Array = new Int32Array(0);
  /** A leaf below has moved since the node's box was worked out. */
  #stale: Uint8Array = new Uint8Array(0);
  /** Equal to `#round` where a leaf below has been woken. */
  #woken: Int32Array = new Int32Array(0);
  #stack: Int32Array = new Int32Array(64);
  readonly #items: (Item | undefined)[] = [undefined];
  readonly #free: number[] = [];
  readonly #unplaced = new Set<number>();
  #root = NONE;
  #leafCount = 0;
  #wear = 0;
  #round = 1;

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
      this.#replace(parent, this.#left[parent] === leaf ? this.#right[parent] : this.#left[parent]);
      this.#free.push(parent);
    } else if (this.#root === leaf) this.#root = NONE;
    this.#unplaced.delete(leaf);
    this.#items[leaf] = undefined;
    this.#free.push(leaf);
    this.#leafCount--;
  }

  place(leaf: number, box: Float64Array): void {
    const boxes = this.#boxes;
    for (let i = 0; i < 6; i++) boxes[leaf * 6 + i] = box[i];
    this.#stretch(this.#parent[leaf]);
  }

  itemAt(leaf: number): Item {
    return this.#items[leaf] as Item;
  }

  overlap(a: number, b: number): boolean {
    return overlap(this.#boxes, a, b);
  }

  copyBox(leaf: number, to: Float64Array): void {
    for (let i = leaf * 6; i < leaf * 6 + 6; i++) to[i] = this.#boxes[i];
  }

  search(box: Float64Array, visit: (item: Item) => void): void {
    this.#prepare();
    if (this.#root === NONE) return;
    // The node that stands for "none" lends its box.
    this.#boxes.set(box);
    this.#search(this.#root, visit);
  }

  /** Visits what the line from `from` along `move` may cross. `visit` returns the share of it that still matters. */
  trace(from: XYZ, move: XYZ, visit: (item: Item) => number): void {
    this.#prepare();
    const [start, step, boxes] = [[from.x, from.y, from.z], [move.x, move.y, move.z], this.#boxes];
    let limit = 1;
    for (const pending = this.#root === NONE ? [] : [this.#root]; pending.length > 0; this.#wear++) {
      const node = pending.pop() as number;
      let enters = 0;
      let leaves = limit;
      for (let axis = 0; axis < 3; axis++) {
        const low = (boxes[node * 6 + axis] - start[axis]) / step[axis];
        const high = (boxes[node * 6 + axis + 3] - start[axis]) / step[axis];
        enters = Math.max(enters, Math.min(low, high));
        leaves = Math.min(leaves, Math.max(low, high));
      }
      if (enters > leaves) continue;
      if (this.#left[node] === NONE) limit = visit(this.#items[node] as Item);
      else pending.push(this.#left[node], this.#right[node]);
    }
  }

  /** Visits each overlapping pair of leaves that has one of `leaves` in it, once. Removed ones are passed over. */
  pairs(leaves: readonly number[], visit: (a: number, b: number) => void): void {
    this.#prepare();
    const [boxes, left, right, parent, woken] = [this.#boxes, this.#left, this.#right, this.#parent, this.#woken];
    const round = ++this.#round;
    const forks: number[] = [];
    let visits = 0;
    for (const leaf of leaves) {
      if (this.#items[leaf] === undefined) continue;
      woken[leaf] = round;
      for (let node = parent[leaf]; node !== NONE && woken[node] !== round; node = parent[node]) {
        woken[node] = round;
        forks.push(node);
      }
    }
    // Each woken node's two halves are compared. A stack holds the pairs of nodes whose boxes overlap.
    let stack = this.#stack;
    for (const node of forks) {
      stack[0] = left[node];
      stack[1] = right[node];
      for (let top = overlap(boxes, left[node], right[node]) ? 2 : 0; top > 0; visits++) {
        let a = stack[--top];
        let b = stack[--top];
        if (left[a] === NONE && left[b] === NONE) {
          visit(a, b);
          continue;
        }
        if (left[a] === NONE || (left[b] !== NONE && width(boxes, b) > width(boxes, a))) {
          const wider = b;
          b = a;
          a = wider;
        }
        if (top + 4 > stack.length) stack = this.#stack = grown(stack, top * 2);
        const isWoken = woken[b] === round;
        stack[top] = left[a];
        stack[top + 1] = b;
        if (isWoken || woken[left[a]] === round) top += 2 * +overlap(boxes, left[a], b);
        stack[top] = right[a];
        stack[top + 1] = b;
        if (isWoken || woken[right[a]] === round) top += 2 * +overlap(boxes, right[a], b);
      }
    }
    this.#wear += visits * 2;
  }

  #search(node: number, visit: (item: Item) => void): void {
    this.#wear++;
    if (!overlap(this.#boxes, node, NONE)) return;
    if (this.#left[node] === NONE) visit(this.#items[node] as Item);
    else {
      this.#search(this.#left[node], visit);
      this.#search(this.#right[node], visit);
    }
  }

  #take(item?: Item): number {
    const node = this.#free.pop() ?? this.#items.length;
    if (node >= this.#left.length) {
      const capacity = node * 2;
      this.#boxes = grown(this.#boxes, capacity * 6);
      this.#left = grown(this.#left, capacity);
      this.#right = grown(this.#right, capacity);
      this.#parent = grown(this.#parent, capacity);
      this.#stale = grown(this.#stale, capacity);
      this.#woken = grown(this.#woken, capacity);
    }
    this.#items[node] = item;
    this.#left[node] = this.#parent[node] = NONE;
    return node;
  }

  #join(left: number, right: number): number {
    const node = this.#take();
    this.#left[node] = left;
    this.#right[node] = right;
    this.#parent[left] = this.#parent[right] = node;
    this.#fit(node);
    return node;
  }

  #replace(old: number, node: number, parent: number = this.#parent[old]): void {
    this.#parent[node] = parent;
    if (parent === NONE) this.#root = node;
    else (this.#left[parent] === old ? this.#left : this.#right)[parent] = node;
    this.#stretch(parent);
  }

  #stretch(from: number): void {
    const stale = this.#stale;
    for (let node = from; node !== NONE && stale[node] === 0; node = this.#parent[node]) stale[node] = 1;
  }

  #fit(node: number): void {
    const boxes = this.#boxes;
    const left = this.#left[node];
    const right = this.#right[node];
    if (left !== NONE && this.#stale[left] === 1) this.#fit(left);
    if (left !== NONE && this.#stale[right] === 1) this.#fit(right);
    for (let i = 0; i < 3 && left !== NONE; i++) {
      boxes[node * 6 + i] = Math.min(boxes[left * 6 + i], boxes[right * 6 + i]);
      boxes[node * 6 + i + 3] = Math.max(boxes[left * 6 + i + 3], boxes[right * 6 + i + 3]);
    }
    this.#stale[node] = 0;
  }

  #prepare(): void {
    if (this.#root !== NONE && this.#stale[this.#root] === 1) this.#fit(this.#root);
    const isWorn = this.#wear > this.#leafCount * WEAR_LIMIT;
    if (this.#unplaced.size === 0 && !isWorn) return;
    const isMostlyNew = this.#root === NONE || this.#unplaced.size * 4 > this.#leafCount;
    if (isWorn || isMostlyNew || ![...this.#unplaced].every((leaf) => this.#insert(leaf))) this.#build();
    this.#unplaced.clear();
    if (this.#root !== NONE) this.#fit(this.#root);
  }

  /** False where the tree has grown too deep. */
  #insert(leaf: number): boolean {
    const [left, right] = [this.#left, this.#right];
    let node = this.#root;
    for (let depth = 0; left[node] !== NONE; depth++) {
      if (depth > MAX_INSERT_DEPTH) return false;
      const isLeft = distance(this.#boxes, leaf, left[node]) < distance(this.#boxes, leaf, right[node]);
      node = isLeft ? left[node] : right[node];
    }
    const parent = this.#parent[node];
    this.#replace(node, this.#join(node, leaf), parent);
    return true;
  }

  #build(): void {
    const leaves = new Int32Array(this.#leafCount);
    const boxes = this.#boxes;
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
          const at = centre(boxes, leaves[i], tried);
          if (at < low) low = at;
          if (at > high) high = at;
        }
        if (high - low > spread) [axis, spread, middle] = [tried, high - low, (low + high) / 2];
      }
      let cut = from;
      for (let i = from; i < to; i++) {
        const leaf = leaves[i];
        if (centre(boxes, leaf, axis) >= middle) continue;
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

/** Doubled, since it is only compared. */
function centre(boxes: Float64Array, node: number, axis: number): number {
  return boxes[node * 6 + axis] + boxes[node * 6 + axis + 3];
}

function distance(boxes: Float64Array, a: number, b: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += Math.abs(centre(boxes, a, axis) - centre(boxes, b, axis));
  return sum;
}

/** Without depth, which 2D shapes have too much of. */
function width(boxes: Float64Array, node: number): number {
  return boxes[node * 6 + 3] - boxes[node * 6] + boxes[node * 6 + 4] - boxes[node * 6 + 1];
}

export function overlap(boxes: Float64Array, a: number, b: number): boolean {
  const i = a * 6;
  const j = b * 6;
  // With no branches, since none could be predicted.
  const inX = +(boxes[i] <= boxes[j + 3]) & +(boxes[j] <= boxes[i + 3]);
  const inY = +(boxes[i + 1] <= boxes[j + 4]) & +(boxes[j + 1] <= boxes[i + 4]);
  return (inX & inY & +(boxes[i + 2] <= boxes[j + 5]) & +(boxes[j + 2] <= boxes[i + 5])) !== 0;
}
