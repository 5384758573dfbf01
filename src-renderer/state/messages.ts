// What the editor has to tell the user: standing problems, the log, and passing notices.

import { create } from "zustand";
import { isEqual } from "../../engine/core/equal.ts";
import { formatProblem, type Problem, toProblem } from "../../engine/core/problem.ts";
import type { LogLevel } from "../../engine/player/console.ts";
import { ApiError } from "./api.ts";

export interface LogLine {
  key: number;
  level: LogLevel;
  text: string;
  path?: string;
  line?: number;
  /** How many times in a row it came. */
  count?: number;
}

const MAX_LOG_LINES = 1000;

/** Problems that stand until their cause is fixed, by who found them. */
export const useProblems = create<Record<string, readonly Problem[]>>(() => ({}));
export const useLog = create<{ lines: readonly LogLine[] }>(() => ({ lines: [] }));
export const useNotice = create<{ notice?: LogLine }>(() => ({}));

export function setProblems(source: string, problems: readonly Problem[]): void {
  if (!isEqual(useProblems.getState()[source] ?? [], problems)) useProblems.setState({ [source]: problems });
}

export function allProblems(bySource: Record<string, readonly Problem[]>): Problem[] {
  const problems = Object.values(bySource).flat();
  return [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
}

let nextKey = 0;

export function log(...added: Omit<LogLine, "key">[]): void {
  const lines = [...useLog.getState().lines];
  for (const line of added) {
    const last = lines.at(-1);
    if (last && (["level", "text", "path", "line"] as const).every((name) => last[name] === line[name])) {
      lines[lines.length - 1] = { ...last, count: (last.count ?? 1) + (line.count ?? 1) };
    } else lines.push({ ...line, key: nextKey++ });
  }
  useLog.setState({ lines: lines.slice(-MAX_LOG_LINES) });
}

export function logProblem({ severity, message, path, line }: Problem): void {
  log({ level: severity, text: message, path, line });
}

/** Shows a line for a moment. */
export function notify(text: string, level: LogLevel = "info"): void {
  useNotice.setState({ notice: { key: nextKey++, level, text } });
}

/** Shows that something the user asked for did not happen, and keeps the cause in the Console. */
export function reportFailure(error: unknown): void {
  const problems = error instanceof ApiError && error.problems.length > 0 ? error.problems : [toProblem(error, "")];
  for (const problem of problems) logProblem(problem);
  notify(formatProblem(problems.find(({ severity }) => severity === "error") ?? problems[0]), "error");
}
