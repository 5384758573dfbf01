import { formatProblem, type Problem } from "../../engine/core/problem.ts";

/** An import, a build and a check may each find the same fault. */
export function distinct(problems: readonly Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
}
