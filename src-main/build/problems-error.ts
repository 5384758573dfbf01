import { formatProblem, isError, type Problem } from "../../engine/core/problem.ts";

/** The project has faults that stop the work. */
export class ProblemsError extends Error {
  constructor(readonly problems: readonly Problem[]) {
    super(problems.filter(isError).map(formatProblem).join("\n"));
  }
}
