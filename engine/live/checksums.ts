import type { Game } from "../core/game.ts";
import { UNCHECKED } from "../replay/replay.ts";
import { runTo } from "./run-to.ts";

const BUDGET_MS = 20_000;

/** Runs a game from tick 0. A world too large to sum at every tick within the budget has gaps, but never at its end. */
export async function checksumsOf(game: Game, ticks: number): Promise<string[]> {
  const checksums: string[] = [];
  let spent = 0;
  await runTo(game, ticks, () => {
    if (!game.step()) return false;
    const isAffordable = spent <= BUDGET_MS * (0.5 + game.tick / ticks / 2);
    const start = performance.now();
    checksums.push(isAffordable || game.tick === ticks ? game.checksum() : UNCHECKED);
    spent += performance.now() - start;
    return true;
  });
  return checksums;
}
