import { FileError } from "../core/problem.ts";
import { isPlain, type Plain } from "../core/values.ts";
import { isConflictList } from "./conflict.ts";
import { parseJson } from "./json.ts";
import { MIGRATIONS } from "./migrations.ts";

/** Parses one of Diorama's own files and brings it up to date. */
export function parseVersioned(path: string, text: string): Plain {
  const json = parseJson(path, text, { refusesRepeats: true });
  return upToDate(path, path.slice(path.lastIndexOf(".") + 1).toLowerCase(), json);
}

export function upToDate(path: string, format: string, json: unknown): Plain {
  const migrations = MIGRATIONS.get(format) ?? [];
  if (!isPlain(json)) throw new FileError(path, "Expected a JSON object.", 1);
  const current = migrations.length + 1;
  const { version = 1 } = json;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw new FileError(path, `"version" must be a whole number, such as ${current}, with no quotes.`);
  }
  if (version > current) {
    throw new FileError(
      path,
      `Saved by a newer Diorama (format ${version}; this one reads ${current}). Update Diorama.`,
    );
  }
  if (!isConflictList(json.conflicts ?? [])) {
    throw new FileError(path, '"conflicts" must be a list of { "entity", "field", "base", "ours", "theirs" }.');
  }
  return { ...migrations.slice(version - 1).reduce((older, migrate) => migrate(older), json), version: current };
}
