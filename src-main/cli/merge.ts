import { isPlain } from "../../engine/core/values.ts";
import { conflictsIn, describeConflict, SIDES, type Side } from "../../engine/document/conflict.ts";
import { changeBetween } from "../../engine/document/contents.ts";
import { emptyText, formatOf } from "../../engine/document/format-of.ts";
import { entityFormat } from "../../engine/document/formats.ts";
import { parseJson } from "../../engine/document/json.ts";
import { merge } from "../../engine/document/merge.ts";
import { readGivenText, writeAtomically } from "../project/files.ts";
import type { Outcome } from "./report.ts";

async function readSide(file: string, side: Side, empty: string): Promise<string> {
  const text = await readGivenText(file);
  // Git gives an empty base when both branches added the file.
  return side === "base" && text === "" ? empty : text;
}

/** Git's temporary files have no extension, so it passes the real `name` too. Without that, the contents tell. */
export async function mergeFiles(files: Record<Side, string>, name?: string): Promise<Outcome> {
  const empty = emptyText(name ?? files.ours);
  const texts = await Promise.all(SIDES.map((side) => readSide(files[side], side, empty)));
  const labels = SIDES.map((side) => (name ? `${side}:${name}` : files[side]));
  const hasEntities = (text: string, at: number): boolean => {
    const json = parseJson(labels[at], text);
    return isPlain(json) && "entities" in json;
  };
  const path = name ?? files.ours;
  const format = formatOf(path).hasEntities || !texts.some(hasEntities) ? formatOf(path) : entityFormat;
  const [base, ours, theirs] = texts.map((text, at) => format.parse(labels[at], text));
  const merged = merge(format, base, ours, theirs);
  if (changeBetween(ours, merged).length > 0) await writeAtomically(files.ours, format.print(merged));
  const conflicts = conflictsIn(merged.header);
  return {
    json: { conflicts },
    problems: conflicts.map((conflict) => ({ severity: "error", path, message: describeConflict(conflict) })),
  };
}
