export type LogLevel = "info" | "warning" | "error";

const LEVELS = { log: "info", info: "info", debug: "info", warn: "warning", error: "error" } as const;

function describe(value: unknown): string {
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value);
  } catch {
    return `[${value.constructor?.name ?? "Object"} that contains itself]`;
  }
}

/** A console whose logging methods pass text to `write`. */
export function createConsole(write: (level: LogLevel, text: string) => void): Console {
  const methods = Object.entries(LEVELS).map(([method, level]) => [
    method,
    (...values: unknown[]) => write(level, values.map(describe).join(" ")),
  ]);
  return { ...console, ...Object.fromEntries(methods) };
}
