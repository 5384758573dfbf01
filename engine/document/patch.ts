// Saves a large scene by rewriting only the entities that changed, since printing and sending all of them takes long.

import { isEqual } from "../core/equal.ts";
import { HEADER } from "./contents.ts";
import type { EntityRecord } from "./entity-record.ts";
import { type Contents, printEntity } from "./formats.ts";
import type { Change } from "./records.ts";

/** New text, or a range of the old. */
export type Piece = string | [from: number, to: number];

export function joinPieces(old: string, pieces: readonly Piece[]): string {
  return pieces.reduce<string>((text, piece) => text + (typeof piece === "string" ? piece : old.slice(...piece)), "");
}

interface Row {
  id: string;
  from: number;
  to: number;
}

/** Where each entity is, from the line break before it to its closing brace. Undefined for an unfamiliar layout. */
function rowsOf(text: string, start: number): Row[] | undefined {
  const rows: Row[] = [];
  const lines = /\n {2}(?:\}| {2}("(?:[^"\\\n]|\\.)*"): \{)/g;
  lines.lastIndex = start;
  for (let line = lines.exec(text); line; line = lines.exec(text)) {
    const { 1: key, index } = line;
    const last = rows.at(-1);
    if (last ? !text.endsWith(key ? "}," : "}", index) : index !== start) return undefined;
    if (last) last.to = key ? index - 1 : index;
    if (!key) return rows;
    rows.push({ id: key.includes("\\") ? JSON.parse(key) : key.slice(1, -1), from: index, to: index });
  }
  return undefined;
}

function holds(text: string, { id, from, to }: Row, record: unknown): boolean {
  try {
    return isEqual(JSON.parse(`{${text.slice(from, to)}}`), { [id]: record });
  } catch {
    return false;
  }
}

/**
 * The file with `change` made to it, given its `text` before and its contents after. For a file that the editor wrote,
 * the result is what printing gives. Undefined if the whole must be printed.
 */
export function patchEntities(
  text: string,
  { header, records }: Contents<EntityRecord>,
  change: Change<EntityRecord>,
): Piece[] | undefined {
  const opening = `{\n  "version": ${header.version},\n  "entities": {`;
  const steps = new Map(change.map((step) => [step.id, step]));
  const rows = text.startsWith(opening) && !steps.has(HEADER) && records.size > 0 && rowsOf(text, opening.length);
  if (!rows || rows.length === 0) return undefined;
  const added = change
    .flatMap(({ id, before }) => (before ? [] : id))
    .sort()
    .reverse();
  const deleted = change.filter(({ after }) => !after);
  if (rows.length + added.length - deleted.length !== records.size) return undefined;
  const pieces: Piece[] = [opening];
  let count = 0;
  const print = (id: string): void => {
    pieces.push(`${count++ > 0 ? "," : ""}\n${printEntity(id, records.get(id) as EntityRecord)}`);
  };
  for (const row of rows) {
    while (added.length > 0 && (added.at(-1) as string) < row.id) print(added.pop() as string);
    const step = steps.get(row.id);
    if (step ? !holds(text, row, step.before) : !records.has(row.id)) return undefined;
    if (step?.after) print(row.id);
    if (step) continue;
    const last = pieces.at(-1);
    if (Array.isArray(last) && last[1] + 1 === row.from) last[1] = row.to;
    else pieces.push(count > 0 ? "," : "", [row.from, row.to]);
    count++;
  }
  for (const id of added.reverse()) print(id);
  return [...pieces, [(rows.at(-1) as Row).to, text.length]];
}
