// A scene as builds store it. Most entities repeat a few looks, so each distinct component is stored once. That makes
// the file several times smaller to fetch and parse, and lets entities share their references in memory.

import type { Plain } from "../core/values.ts";
import { type EntityPair, type EntityRecord, inTreeOrder } from "./entity-record.ts";
import type { Records } from "./records.ts";

export interface PackedScene {
  values: Plain[];
  ids: string[];
  /** In tree order. In place of a component's values, each has their index. */
  records: (Omit<EntityRecord, "components"> & { components?: Record<string, number | Plain> })[];
}

export function packScene(records: Records<EntityRecord>): PackedScene {
  const packed: PackedScene = { values: [], ids: [], records: [] };
  const indexes = new Map<string, number>();
  const indexOf = (values: Plain): number => {
    const key = JSON.stringify(values);
    if (!indexes.has(key)) indexes.set(key, packed.values.push(values) - 1);
    return indexes.get(key) as number;
  };
  for (const [id, record] of inTreeOrder([...records])) {
    const components = Object.entries(record.components ?? {}).map(([name, values]) => [name, indexOf(values)]);
    packed.ids.push(id);
    packed.records.push({ ...record, components: Object.fromEntries(components) });
  }
  return packed;
}

/** Reuses the objects of `packed`. */
export function unpackScene({ values, ids, records }: PackedScene): EntityPair[] {
  return records.map((record, at) => {
    const { components } = record;
    for (const name in components) components[name] = values[components[name] as number];
    return [ids[at], record as EntityRecord];
  });
}
