// Turns what the Inspector does to live records into edits that a game can make and record.

import type { AssetRef } from "../../../engine/core/assets.ts";
import { isEqual } from "../../../engine/core/equal.ts";
import { isPlain } from "../../../engine/core/values.ts";
import { type EntityRecord, scriptId } from "../../../engine/document/entity-record.ts";
import { type Part, valuesOf } from "../../../engine/document/overrides.ts";
import type { LiveEdit } from "../../../engine/replay/edits.ts";
import { catalog, fileName, refTo } from "../../state/assets.ts";

/** Only the axes that the user changed, so that one that a script is moving is neither held back nor kept. */
export function changedAxes(value: unknown, shown: unknown): unknown {
  return Array.isArray(value) && Array.isArray(shown)
    ? value.map((axis, at) => (axis === shown[at] ? null : axis))
    : value;
}

/** `next`, sharing with `old` whatever has not changed, so that those rows need not render. */
export function sharing<Value>(old: unknown, next: Value): Value {
  if (isEqual(old, next)) return old as Value;
  if (Array.isArray(old) && Array.isArray(next)) return next.map((item, at) => sharing(old[at], item)) as Value;
  if (!isPlain(old) || !isPlain(next)) return next;
  return Object.fromEntries(Object.entries(next).map(([name, value]) => [name, sharing(old[name], value)])) as Value;
}

function definerOf({ component }: Part): AssetRef | undefined {
  const definer = component && catalog.entries.find(({ path }) => fileName(path) === `${component}.component.ts`);
  return definer ? refTo(definer) : undefined;
}

function partsOf({ components = {}, scripts = [] }: EntityRecord): Part[] {
  return [
    ...Object.keys(components).map((component) => ({ component })),
    ...scripts.map((entry) => ({ script: scriptId(entry) })),
  ];
}

/** A field that `after` leaves out gets the value `undefined`, which means its default. */
export function editsBetween(entity: string, before: EntityRecord, after: EntityRecord): LiveEdit[] {
  const edits: LiveEdit[] = [];
  for (const [name, initial] of Object.entries({ name: "", enabled: true, tags: [] })) {
    const [was, value] = [before, after].map((record) => Reflect.get(record, name) ?? initial);
    if (!isEqual(was, value)) edits.push({ entity, name, value });
  }
  for (const part of partsOf(before)) if (!valuesOf(after, part)) edits.push({ entity, part, value: null });
  for (const part of partsOf(after)) {
    const [was, now = {}] = [before, after].map((record) => valuesOf(record, part));
    const [oldEntry, entry] = [before, after].map(({ scripts }) =>
      scripts?.find((one) => scriptId(one) === part.script),
    );
    if (!was) {
      edits.push({ entity, part, value: entry ?? now, uses: definerOf(part) });
      continue;
    }
    const enabled = entry?.enabled ?? true;
    if (enabled !== (oldEntry?.enabled ?? true)) edits.push({ entity, part, name: "enabled", value: enabled });
    for (const name of Object.keys({ ...was, ...now })) {
      if (!isEqual(was[name], now[name])) edits.push({ entity, part, name, value: now[name] });
    }
  }
  return edits;
}
