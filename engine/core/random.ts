/** A seeded random source (the Small Fast Counting generator). Its fields are plain state. */
export class Random {
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 1;

  constructor(seed: number) {
    this.b = seed | 0;
    this.c = (seed / 0x100000000) | 0;
    for (let round = 0; round < 12; round++) this.next();
  }

  /** From 0 up to, but never, 1. */
  next(): number {
    const result = (this.a + this.b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + result) | 0;
    return (result >>> 0) / 0x100000000;
  }

  range(min: number, max: number): number {
    return min + this.next() * (max - min);
  }

  /** Both ends are included. */
  integer(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.integer(0, items.length - 1)];
  }
}

/** What `Math.random` draws from in project code. A game points it at its own source while it runs. */
export const ambient: { random: Random } = { random: /* @__PURE__ */ new Random(0) };
