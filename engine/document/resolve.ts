import { isPlain, type Plain } from "../core/values.ts";
import { type Conflict, conflictsIn, pathOf, sideOf, withConflicts } from "./conflict.ts";
import { ownerOf } from "./entity-edits.ts";
import type { EntityRecord } from "./entity-record.ts";
import { type Contents, WHOLE } from "./formats.ts";
import { isScriptList, scriptsById } from "./merge-values.ts";

/** Undefined takes the member out. */
function withValueAt(root: unknown, path: readonly string[], value: unknown, depth = 0): unknown {
  if (depth === path.length) return value;
  if (root === undefined && value === undefined) return undefined;
  const isScripts = isScriptList(path.slice(0, depth));
  const group = isScripts ? scriptsById(root) : isPlain(root) ? root : {};
  const name = path[depth];
  let inner = group[name];
  if (isScripts && inner === undefined && depth + 1 < path.length) {
    // An override may name a script by id alone. An entity's own entry cannot be made without its source.
    if (depth === 1 || value === undefined) return root;
    inner = { id: name };
  }
  const changed = { ...group, [name]: withValueAt(inner, path, value, depth + 1) };
  if (changed[name] === undefined) delete changed[name];
  return isScripts ? Object.values(changed) : changed;
}

/** Makes the tree sound again after entities were deleted, brought back or moved. Adds to `deleted`. */
function mendTree(records: Map<string, EntityRecord>, deleted: Set<string>, touched: ReadonlySet<string>): void {
  const children = new Map<string, string[]>();
  for (const [id, { parent }] of records) {
    const holder = parent !== undefined && (deleted.has(parent) ? parent : ownerOf(records, parent));
    if (holder && !children.get(holder)?.push(id)) children.set(holder, [id]);
  }
  for (const id of deleted) {
    records.delete(id);
    for (const child of children.get(id) ?? []) deleted.add(child);
  }
  const lift = (id: string): void => void records.set(id, withValueAt(records.get(id), ["parent"], undefined) as never);
  const reachedFrom = new Map<string, string>();
  for (const start of touched) {
    for (let id = start; records.has(id) && !reachedFrom.has(id); ) {
      reachedFrom.set(id, start);
      const { parent } = records.get(id) as EntityRecord;
      if (parent === undefined) break;
      const holder = ownerOf(records, parent);
      if (!records.has(holder) || reachedFrom.get(holder) === start) lift(id);
      id = holder;
    }
  }
}

/**
 * Settles conflicts. Ours is already in place, so choosing it only takes them off the list. Their deletion takes the
 * entity's children too, and their entity brings back the ancestors that it needs.
 */
export function resolve<R>(contents: Contents<R>, chosen: readonly Conflict[], side: "ours" | "theirs"): Contents<R> {
  const all = conflictsIn(contents.header);
  const settled = new Set(chosen);
  const records = new Map<string, unknown>(contents.records);
  const ofWholeEntities = new Map(all.filter(({ field }) => field === null).map((found) => [found.entity, found]));
  const deleted = new Set<string>();
  const touched = new Set<string>();
  let { header } = contents;
  for (const conflict of side === "theirs" ? settled : []) {
    const { entity, field } = conflict;
    const value = sideOf(conflict, "theirs");
    const id = entity ?? WHOLE;
    if (entity === null && !records.has(WHOLE)) header = withValueAt(header, pathOf(conflict), value) as Plain;
    else if (field === null && value === undefined) deleted.add(id);
    else if (field === null || records.has(id)) records.set(id, withValueAt(records.get(id), pathOf(conflict), value));
    if (entity === null || (field !== null && field !== "parent")) continue;
    touched.add(id);
    const { parent } = (records.get(id) ?? {}) as EntityRecord;
    const needed = parent && (ofWholeEntities.get(parent) ?? ofWholeEntities.get(parent.split("/")[0]));
    if (needed && !records.has(needed.entity as string)) settled.add(needed);
  }
  if (touched.size > 0) mendTree(records as Map<string, EntityRecord>, deleted, touched);
  const left = all.filter((conflict) => !settled.has(conflict) && !deleted.has(conflict.entity as string));
  return { header: withConflicts(header, left), records: records as Map<string, R> };
}
