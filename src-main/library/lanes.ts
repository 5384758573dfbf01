/** Runs at most so many tasks at once, in the order given. */
export class Lanes {
  readonly #waiting = new Set<() => void>();

  constructor(private free: number) {}

  async run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((start) => this.#waiting.add(start));
    try {
      return await task();
    } finally {
      const [next] = this.#waiting;
      if (this.#waiting.delete(next)) next();
      else this.free++;
    }
  }
}

/** Few enough to stay under any limit on open files, and to bound memory. */
const FILES_AT_ONCE = 8;

/** `Promise.all` for work on files. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const drain = async (): Promise<void> => {
    for (const [at, item] of queue) results[at] = await work(item);
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, drain));
  return results;
}
