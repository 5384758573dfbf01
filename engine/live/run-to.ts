import type { Game } from "../core/game.ts";

const SLICE_MS = 100;

/** Steps as fast as it can, with breaks in which the page can hear of something newer to do. */
export async function runTo(
  game: Game,
  tick: number,
  step: () => boolean,
  isWanted: () => boolean = () => true,
): Promise<void> {
  for (let since = performance.now(); game.tick < tick; ) {
    if (!step()) await game.resources.idle();
    if (performance.now() - since < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    if (!isWanted()) return;
    since = performance.now();
  }
}
