import { messageOf } from "../../engine/core/problem.ts";
import type { RunResult } from "../../engine/player/headless.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import type { Library } from "../library/library.ts";
import { referencesIn } from "../library/uses.ts";
import { bundleGame } from "./bundle.ts";
import { compileHeadless, type HeadlessGame, readerOf } from "./evaluate.ts";
import { planBuild, refuseErrors } from "./plan.ts";
import { ProblemsError } from "./problems-error.ts";

export interface RunReport extends RunResult {
  logs: string[];
}

/** Simulates with no screen. It runs the project's code in this process, so the editor's backend never calls it. */
export async function runGame(library: Library, replay: Replay): Promise<RunReport> {
  const plan = await planBuild(library, { scene: replay.scene, also: referencesIn(replay.events) });
  refuseErrors(plan.problems);
  const { code, locate } = await bundleGame(library.project, plan, "headless");
  const logs: string[] = [];
  let game: HeadlessGame;
  try {
    game = compileHeadless(code)(logs);
  } catch (error) {
    throw new ProblemsError([
      locate({ severity: "error", path: "", message: messageOf(error), stack: (error as Error).stack }),
    ]);
  }
  const readFile = readerOf((file) => library.cache.readPayload(file));
  const result = await game.runHeadless({ code: game.code, manifest: plan.manifest, readFile }, replay);
  return { ...result, logs, problems: [...plan.problems, ...result.problems.map(locate)] };
}
