// What the importers of Diorama's own formats share.

import type { Fields } from "../../../engine/core/field.ts";
import type { Problem } from "../../../engine/core/problem.ts";
import type { Plain } from "../../../engine/core/values.ts";
import { checkConflicts, checkValues, type Report } from "../../../engine/document/check.ts";
import { lineFinderOf } from "../../../engine/document/format-of.ts";
import { parseVersioned } from "../../../engine/document/version.ts";

/** A fault that every entity of a large scene shares would otherwise bury all others. */
const MAX_PROBLEMS = 100;

export function problemsOf(path: string, text: string, check: (report: Report) => void): Problem[] {
  const found: Record<Problem["severity"], Problem[]> = { error: [], warning: [] };
  const lineOf = lineFinderOf(path, text);
  check((severity, at, message) => {
    if (found[severity].length < MAX_PROBLEMS) found[severity].push({ severity, path, line: lineOf(at), message });
  });
  return [...found.error, ...found.warning];
}

/** Reads a file that is one object of described fields. */
export function readFieldsFile(path: string, text: string, fields: Fields): { data: Plain; problems: Problem[] } {
  const { version: _version, $schema: _schema, conflicts, ...data } = parseVersioned(path, text);
  const problems = problemsOf(path, text, (report) => {
    checkConflicts({ conflicts }, report);
    checkValues(fields, data, [], report);
  });
  return { data, problems };
}
