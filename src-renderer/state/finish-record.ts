// What happens to each record that an edit writes.

import type { AssetRef } from "../../engine/core/assets.ts";
import { isEqual } from "../../engine/core/equal.ts";
import { FileError } from "../../engine/core/problem.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import { trailTo } from "../../engine/document/prefab-edits.ts";
import { mapAssetRefs } from "../../engine/document/references.ts";
import { catalog, refTo } from "./assets.ts";

/** Brings a record's asset ids and path hints up to date. */
export function withFreshRefs<R>(record: R): R {
  // A script entry with no id of its own goes by its source's, which overrides and a running game rely on.
  const { scripts, overrides = {} } = record as EntityRecord;
  const entries = [scripts, ...Object.values(overrides).map((override) => override?.scripts)].flat();
  const naming = new Set(entries.map((entry) => entry && !entry.id && entry.source));
  return mapAssetRefs(record, (ref): AssetRef => {
    const entry = catalog.find(ref);
    if (!entry || (naming.has(ref) && entry.id !== ref.asset)) return ref;
    return isEqual(refTo(entry), ref) ? ref : refTo(entry);
  });
}

/** Throws if an instance would put the prefab at `path` inside itself. */
export function refuseCycle(path: string, { prefab }: EntityRecord, before: EntityRecord | undefined): void {
  const own = catalog.find(path);
  if (!prefab || prefab === before?.prefab || own?.kind !== "prefab") return;
  const trail = trailTo(catalog, prefab, own.id);
  if (trail) throw new FileError(path, `A prefab cannot contain itself: ${[path, ...trail].join(" → ")}.`);
}
