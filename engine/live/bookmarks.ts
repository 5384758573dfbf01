import type { Game, Snapshot } from "../core/game.ts";
import { TICKS_PER_SECOND } from "../core/scheduler.ts";

/** Of the time played, the most that goes to taking snapshots. */
const TIME_SHARE = 0.02;
/** Past either, every other snapshot goes and they are taken half as often. */
const MAX_COUNT = 600;
const MAX_OBJECTS = 2_000_000;

function sizeOf({ parts }: Snapshot): number {
  return [...parts.values()].reduce<number>((sum, part) => sum + (part instanceof Map ? part.size : 0), 0);
}

/** Snapshots of a run, in order, spaced so that they cost little time and a bounded amount of memory. */
export class Bookmarks<Bookmark extends { tick: number; snapshot: Snapshot }> {
  #all: Bookmark[] = [];
  #spacing = TICKS_PER_SECOND;
  #nextTick = 0;

  isDue(tick: number): boolean {
    return tick >= this.#nextTick;
  }

  /** `describe` gives nothing for a snapshot that is of no use. */
  take(game: Game, describe: (snapshot: Snapshot) => Bookmark | undefined): void {
    const start = performance.now();
    const bookmark = describe(game.snapshot());
    const affordable = (((performance.now() - start) / 1000) * TICKS_PER_SECOND) / TIME_SHARE;
    this.#nextTick = game.tick + Math.max(this.#spacing, affordable);
    if (!bookmark) return;
    const count = this.#all.push(bookmark);
    if (count < 3 || (count <= MAX_COUNT && count * sizeOf(bookmark.snapshot) <= MAX_OBJECTS)) return;
    this.#all = this.#all.filter((_, at) => at % 2 === 0);
    this.#spacing = Math.ceil(game.tick / this.#all.length);
  }

  latestUpTo(tick: number): Bookmark | undefined {
    return this.#all.findLast((bookmark) => bookmark.tick <= tick);
  }

  dropAfter(tick: number): void {
    this.#all = this.#all.filter((bookmark) => bookmark.tick <= tick);
    this.#nextTick = Math.min(this.#nextTick, tick + this.#spacing);
  }
}
