/** Runs at most so many tasks at once, in the order given. */
export class Lanes {
  /** What starts each waiting task. */
  #waiting = new Map<() => void, unknown>();

  constructor(private free: number) {}

  async run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((start) => this.#waiting.set(start, task));
    try {
      return await task();
    } finally {
      const [next] = this.#waiting.keys();
      if (this.#waiting.delete(next)) next();
      else this.free++;
    }
  }

  /** Moves those of these tasks that are waiting to the front. */
  hurry(tasks: readonly unknown[]): void {
    const urgent = new Set(tasks);
    const waiting = [...this.#waiting];
    this.#waiting = new Map([...waiting.filter(([, task]) => urgent.has(task)), ...waiting]);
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
