// Changes to a whole file. The header travels as one more record, so undo and recovery cover it too.

import { isEqual } from "../core/equal.ts";
import type { Plain } from "../core/values.ts";
import type { Contents } from "./formats.ts";
import { applyChange, type Change, type RecordChange } from "./records.ts";

export const HEADER = "\0header";

export function withChange<R>({ header, records }: Contents<R>, change: Change<R>): Contents<R> {
  const changed = new Map(records);
  applyChange(changed, change);
  const newHeader = (changed.get(HEADER) ?? header) as Plain;
  changed.delete(HEADER);
  return { header: newHeader, records: changed };
}

export function changeBetween<R>(from: Contents<R>, to: Contents<R>): Change<R> {
  const change: RecordChange<R>[] = [];
  const compare = (id: string, before?: R, after?: R): void => {
    if (!isEqual(before, after)) change.push({ id, before, after });
  };
  compare(HEADER, from.header as R, to.header as R);
  for (const [id, before] of from.records) if (!to.records.has(id)) compare(id, before);
  for (const [id, after] of to.records) compare(id, from.records.get(id), after);
  return change;
}
