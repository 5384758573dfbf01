import { compileFunction } from "node:vm";
import { messageOf } from "../../engine/core/problem.ts";
import type { ReadFile } from "../../engine/core/resources.ts";
import { createConsole } from "../../engine/player/console.ts";
import type { RunRequest, RunResult } from "../../engine/player/headless.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import type { Library } from "../library/library.ts";
import { BUNDLE_NAME, bundleGame } from "./bundle.ts";
import { ProblemsError, planBuild, refuseErrors } from "./plan.ts";

export interface RunReport extends RunResult {
  logs: string[];
}

/** Simulates with no screen. It runs the project's code in this process, so the editor's backend never calls it. */
export async function runGame(library: Library, ticks: number, { scene, seed, events }: Replay): Promise<RunReport> {
  const plan = await planBuild(library, { scene });
  refuseErrors(plan.problems);
  const { code, locate } = await bundleGame(library.project, plan, "headless");
  const logs: string[] = [];
  let run: (request: RunRequest, readFile: ReadFile) => Promise<RunResult>;
  try {
    const start = compileFunction(`${code}\nreturn game;`, ["console"], { filename: BUNDLE_NAME });
    run = start(createConsole((_level, text) => logs.push(text))).run;
  } catch (error) {
    throw new ProblemsError([
      locate({ severity: "error", path: "", message: messageOf(error), stack: (error as Error).stack }),
    ]);
  }
  const readFile: ReadFile = async (file) => (await library.cache.readPayload(file)).buffer;
  const result = await run({ manifest: plan.manifest, ticks, seed, events }, readFile);
  return { ...result, logs, problems: [...plan.problems, ...result.problems.map(locate)] };
}
