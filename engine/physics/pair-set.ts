import { grown } from "../core/grown.ts";

/** A list of pairs of whole numbers, which `index` makes quick to search. */
export class PairSet {
  /** Two numbers for each pair. */
  items: Int32Array = new Int32Array(64);
  count = 0;
  /** Open addressing. Each holds the place of a pair, plus 1. */
  private table: Int32Array = new Int32Array(1);
  private shift = 31;

  /** It is kept only if `isKept` is 1, which spares a caller a branch that cannot be predicted. */
  add(a: number, b: number, isKept = 1): void {
    const at = this.count * 2;
    this.count += isKept;
    if (at === this.items.length) this.items = grown(this.items, at * 2);
    this.items[at] = a;
    this.items[at + 1] = b;
  }

  index(): void {
    // A quarter full at most, so that most searches end at the first place.
    this.shift = Math.clz32(this.count * 4 + 1);
    const size = 1 << (32 - this.shift);
    this.table = this.table.length === size ? this.table.fill(0) : new Int32Array(size);
    this.fill();
  }

  /** The place of a pair that was there at the last `index`, or −1. */
  find(a: number, b: number): number {
    const { table, items } = this;
    for (let at = this.hash(a, b); table[at] !== 0; at = (at + 1) & (table.length - 1)) {
      const place = table[at] - 1;
      if (items[place * 2] === a && items[place * 2 + 1] === b) return place;
    }
    return -1;
  }

  private fill(): void {
    const { table, items, count } = this;
    for (let place = 0; place < count; place++) {
      let at = this.hash(items[place * 2], items[place * 2 + 1]);
      while (table[at] !== 0) at = (at + 1) & (table.length - 1);
      table[at] = place + 1;
    }
  }

  private hash(a: number, b: number): number {
    return Math.imul(Math.imul(a, 0x2c1b3c6d) ^ b, 0x297a2d39) >>> this.shift;
  }
}
