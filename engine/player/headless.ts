// The entry point of `diorama run`: the same code and assets as a build, with no screen.

import { Catalog } from "../core/assets.ts";
import { type Problem, toProblem } from "../core/problem.ts";
import type { ReadFile } from "../core/resources.ts";
import type { Triple } from "../core/vector.ts";
import { createGame } from "../create-game.ts";
import type { Replay } from "../replay/replay.ts";
import { loadScene } from "../scene/load.ts";
import type { GameCode, Manifest } from "./manifest.ts";

export interface RunRequest extends Omit<Replay, "scene"> {
  manifest: Manifest;
  ticks: number;
}

export interface RunResult {
  tick: number;
  checksum: string;
  entities: { id: string; name: string; position: Triple }[];
  problems: Problem[];
}

export async function runHeadless(code: GameCode, request: RunRequest, readFile: ReadFile): Promise<RunResult> {
  const { manifest, ticks, seed, events } = request;
  const game = createGame({
    ...code,
    catalog: new Catalog(manifest.assets),
    settings: manifest.settings,
    readFile,
    seed,
  });
  const problems: Problem[] = [];
  game.problems.on((problem) => problems.push(problem));
  game.outside.play(events, ticks);
  try {
    await loadScene(game, manifest.scene);
    await game.stepTo(ticks);
  } catch (error) {
    problems.push(toProblem(error, ""));
  }
  const entities = [...game.world.entities.values()].map(({ id, name, transform }) => ({
    id,
    name,
    position: transform.worldPosition.toJSON(),
  }));
  return { tick: game.tick, checksum: game.checksum(), entities, problems };
}
