import { isMedia } from "./kinds.ts";
import { readStamp } from "./scan.ts";

/** How long a file must lie untouched to count as finished: at first, and once it has been seen to grow. */
const QUIET_MS = 400;
const GROWING_QUIET_MS = 2000;

/** Tells which media files another program may still be writing. Documents and code are small, and never wait. */
export class UnfinishedFiles {
  #held = new Map<string, { stamp: string; until: number }>();

  /** When to look again, in milliseconds, or undefined if nothing is held. */
  get wait(): number | undefined {
    const soonest = [...this.#held.values()].reduce((time, { until }) => Math.min(time, until), Infinity);
    return this.#held.size > 0 ? Math.max(0, soonest - Date.now()) + 1 : undefined;
  }

  /** Returns the test for one look at the project. `isSuspect` picks the files that nobody has vouched for. */
  look(isSuspect: (path: string) => boolean): (path: string, stamp: string) => boolean {
    const before = this.#held;
    const held: typeof before = new Map();
    const now = Date.now();
    this.#held = held;
    return (path, stamp) => {
      const known = held.get(path) ?? before.get(path);
      const { modified } = readStamp(stamp);
      // A time in the future comes from another machine's clock.
      if (now - modified > GROWING_QUIET_MS || modified - now > GROWING_QUIET_MS) return false;
      const until = known?.stamp === stamp ? known.until : modified + (known ? GROWING_QUIET_MS : QUIET_MS);
      if (until <= now || !isMedia(path) || !isSuspect(path)) return false;
      held.set(path, { stamp, until });
      return true;
    };
  }
}
