import { FileError } from "../core/problem.ts";
import { isPlain, type Plain } from "../core/values.ts";
import { parseJson } from "./json.ts";

/** Turns one version of a format into the next. */
export type Migration = (json: Plain) => Plain;

/** Parses one of Diorama's own files and brings it up to date. `migrations[0]` turns version 1 into version 2. */
export function parseVersioned(path: string, text: string, migrations: readonly Migration[] = []): Plain {
  const json = parseJson(path, text);
  if (!isPlain(json)) throw new FileError(path, "Expected a JSON object.", 1);
  const current = migrations.length + 1;
  const { version = 1 } = json;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw new FileError(path, `"version" must be a whole number, such as ${current}.`);
  }
  if (version > current) {
    throw new FileError(
      path,
      `Saved by a newer Diorama (format ${version}; this one reads ${current}). Update Diorama.`,
    );
  }
  return { ...migrations.slice(version - 1).reduce((older, migrate) => migrate(older), json), version: current };
}
