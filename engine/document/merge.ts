// The three-way merge. It serves git, a file that changes under unsaved edits, and work recovered after a crash.

import type { Plain } from "../core/values.ts";
import { type Conflict, conflictsIn, makeConflict, withConflicts } from "./conflict.ts";
import type { EntityRecord } from "./entity-record.ts";
import type { Contents, Format } from "./formats.ts";
import { repairTree } from "./merge-tree.ts";
import { mergeValues } from "./merge-values.ts";

/** Conflicts from earlier merges stay unless a side has resolved them. */
function standingConflicts(headers: readonly Plain[]): Conflict[] {
  const [base, ours, theirs] = headers.map(
    (header) => new Map(conflictsIn(header).map((conflict) => [JSON.stringify(conflict), conflict])),
  );
  return [...new Map([...ours, ...theirs])]
    .filter(([key]) => !base.has(key) || (ours.has(key) && theirs.has(key)))
    .map(([, conflict]) => conflict);
}

/** Where the two sides disagree, the result has our value, and its header lists the conflict. */
export function merge<R>(format: Format<R>, base: Contents<R>, ours: Contents<R>, theirs: Contents<R>): Contents<R> {
  const { hasEntities = false } = format;
  const conflicts: Conflict[] = [];
  const mergeAs = (entity: string | null, [was, our, their]: readonly unknown[]): unknown =>
    mergeValues(was, our, their, [], (path, sides) => conflicts.push(makeConflict(entity, path, sides)));

  const headers = [base.header, ours.header, theirs.header];
  const header = mergeAs(
    null,
    headers.map((side) => withConflicts(side, [])),
  ) as Plain;
  const records = new Map<string, R>();
  for (const id of new Set([...ours.records.keys(), ...theirs.records.keys()])) {
    const record = mergeAs(hasEntities ? id : null, [
      base.records.get(id),
      ours.records.get(id),
      theirs.records.get(id),
    ]);
    if (record !== undefined) records.set(id, record as R);
  }
  const versions = { base: base.records, ours: ours.records, theirs: theirs.records };
  const ofTree = hasEntities ? repairTree(records as Map<string, EntityRecord>, versions as never) : [];
  const all = [...standingConflicts(headers), ...conflicts, ...ofTree];
  const distinct = new Map(all.map((conflict) => [JSON.stringify(conflict), conflict]));
  return { header: withConflicts(header, [...distinct.values()]), records };
}
