// Two sound trees can merge into one with a missing parent or a cycle. Each such place goes back to ours, as a conflict.

import { type Conflict, makeConflict, type Side } from "./conflict.ts";
import type { EntityRecord } from "./entity-record.ts";
import type { Records } from "./records.ts";

type Versions = Record<Side, Records<EntityRecord>>;

/** Changes `merged`, and returns the conflicts that this makes. */
export function repairTree(merged: Map<string, EntityRecord>, { base, ours, theirs }: Versions): Conflict[] {
  const conflicts = new Map<string, Conflict>();
  const holderOf = (record: EntityRecord | undefined): string | undefined => {
    const id = record?.parent;
    return id === undefined || ours.has(id) || theirs.has(id) ? id : id.split("/")[0];
  };
  const report = (id: string, field?: "parent"): void => {
    const at = (records: Records<EntityRecord>): unknown => (field ? records.get(id)?.[field] : records.get(id));
    const sides = { base: at(base), ours: at(ours), theirs: at(theirs) };
    conflicts.set(`${field} ${id}`, makeConflict(id, field ? [field] : [], sides));
  };
  const isMovedByThem = (id: string): boolean => ours.has(id) && merged.get(id)?.parent !== ours.get(id)?.parent;
  const keepOurParent = (id: string): void => {
    const { parent: _theirs, ...record } = merged.get(id) as EntityRecord;
    const { parent } = ours.get(id) as EntityRecord;
    merged.set(id, parent === undefined ? record : { ...record, parent });
    report(id, "parent");
  };

  const theirChildren = new Map<string | undefined, string[]>();
  for (const [id, record] of theirs) {
    const holder = holderOf(record);
    if (!theirChildren.get(holder)?.push(id)) theirChildren.set(holder, [id]);
  }
  const settleOrphans = (waiting: string[]): void => {
    for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
      const holder = holderOf(merged.get(id));
      if (holder === undefined || merged.has(holder) || !(ours.has(holder) || theirs.has(holder))) continue;
      report(holder);
      if (ours.has(holder)) {
        merged.set(holder, ours.get(holder) as EntityRecord);
        waiting.push(holder);
      } else if (ours.has(id)) {
        if (!isMovedByThem(id)) continue;
        keepOurParent(id);
        waiting.push(id);
      } else {
        merged.delete(id);
        report(id);
        for (const child of theirChildren.get(id) ?? []) waiting.push(child);
      }
    }
  };

  const breakCycles = (): string[] => {
    const moved: string[] = [];
    const reachedFrom = new Map<string, string>();
    for (const start of merged.keys()) {
      const chain: string[] = [];
      let id: string | undefined = start;
      for (; id !== undefined && !reachedFrom.has(id); id = holderOf(merged.get(id))) {
        reachedFrom.set(id, start);
        chain.push(id);
      }
      if (id === undefined || !chain.includes(id)) continue;
      const culprit = chain.slice(chain.indexOf(id)).find(isMovedByThem);
      if (culprit !== undefined) moved.push(culprit);
    }
    for (const id of moved) keepOurParent(id);
    return moved;
  };

  for (let waiting = [...merged.keys()]; waiting.length > 0; waiting = breakCycles()) settleOrphans(waiting);
  return [...conflicts.values()];
}
