import { formatProblem, isError, type Problem, toProblem } from "../../engine/core/problem.ts";
import { distinct } from "../check/distinct.ts";

export interface Outcome {
  /** What a person reads. */
  text?: string;
  /** What `--json` prints, besides the problems. */
  json?: object;
  problems?: readonly Problem[];
}

/** Runs a command, prints its outcome, and sets the exit status. */
export async function report(options: { json?: boolean }, command: () => Promise<Outcome>): Promise<void> {
  const outcome = await command().catch((error): Outcome => ({ problems: error?.problems ?? [toProblem(error, "")] }));
  const problems = distinct(outcome.problems ?? []);
  if (options.json) console.log(JSON.stringify({ ...outcome.json, problems }));
  else {
    for (const problem of problems) console.error(`${problem.severity}: ${formatProblem(problem)}`);
    if (outcome.text) console.log(outcome.text);
  }
  process.exitCode = problems.some(isError) ? 1 : 0;
}
