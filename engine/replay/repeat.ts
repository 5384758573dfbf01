import type { Game } from "../core/game.ts";
import { type Replay, UNCHECKED } from "./replay.ts";

/** Says so, if the tick that has just run left another state than the replay recorded. */
export function differenceFrom({ checksums }: Pick<Replay, "checksums">, game: Game): string | undefined {
  const { tick } = game;
  const recorded = checksums?.[tick - 1] ?? UNCHECKED;
  if (!checksums || recorded === UNCHECKED || recorded === game.checksum()) return undefined;
  let same = tick - 1;
  while (checksums[same - 1] === UNCHECKED) same--;
  const where = same === tick - 1 ? `at tick ${tick}` : `between ticks ${same + 1} and ${tick}`;
  return `The state first differs from the recording ${where}.`;
}
