// The entry point of `diorama run`: the same code and assets as a build, with no screen.

import { type Problem, toProblem } from "../core/problem.ts";
import type { Triple } from "../core/vector.ts";
import { type Build, openGame } from "../replay/open-game.ts";
import { differenceFrom } from "../replay/repeat.ts";
import type { Replay } from "../replay/replay.ts";
import { loadScene } from "../scene/load.ts";

export interface RunResult {
  tick: number;
  checksum: string;
  /** The first tick whose checksum is not the replay's. */
  differsAt?: number;
  entities: { id: string; name: string; position: Triple }[];
  problems: Problem[];
}

export async function runHeadless(build: Build, replay: Replay): Promise<RunResult> {
  const game = openGame(build, replay);
  const problems: Problem[] = [];
  let differsAt: number | undefined;
  game.problems.on((problem) => problems.push(problem));
  try {
    await loadScene(game, build.manifest.scene);
    while (game.tick < replay.ticks) {
      await game.stepTo(game.tick + 1);
      const message = differsAt ? undefined : differenceFrom(replay, game);
      if (!message) continue;
      differsAt = game.tick;
      problems.push({ severity: "error", path: "", message });
    }
  } catch (error) {
    problems.push(toProblem(error, ""));
  }
  const entities = [...game.world.entities.values()].map(({ id, name, transform }) => ({
    id,
    name,
    position: transform.worldPosition.toJSON(),
  }));
  return { tick: game.tick, checksum: game.checksum(), differsAt, entities, problems };
}
