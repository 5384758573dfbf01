/** Something that the user should fix. `path` is relative to `assets/`. */
export interface Problem {
  severity: "error" | "warning";
  path: string;
  line?: number;
  message: string;
  /** Of an error thrown by a running script. A host that has the source map turns it into `line`. */
  stack?: string;
}

/** An error caused by what a file holds, as opposed to a fault in Diorama. */
export class FileError extends Error {
  constructor(
    readonly path: string,
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `path` is blamed unless the error names a file itself. */
export function toProblem(error: unknown, path: string): Problem {
  if (!(error instanceof FileError)) return { severity: "error", path, message: messageOf(error) };
  return { severity: "error", path: error.path, ...(error.line && { line: error.line }), message: error.message };
}

export function isError(problem: Problem): boolean {
  return problem.severity === "error";
}

export function formatProblem({ path, line, message }: Problem): string {
  return path ? `${path}${line ? `:${line}` : ""}: ${message}` : message;
}
