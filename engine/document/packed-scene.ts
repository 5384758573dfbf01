// A scene as builds store it. Most entities repeat a few looks, so each distinct look is stored once, and the rest in
// columns. That makes the file several times smaller to fetch and parse, and lets entities share objects in memory.

import type { Plain } from "../core/values.ts";
import { type EntityPair, type EntityRecord, inTreeOrder } from "./entity-record.ts";
import type { Records } from "./records.ts";

type Look = Omit<EntityRecord, "name" | "parent" | "order" | "components"> & {
  /** In place of a component's values, their index. */
  components: Record<string, number>;
};

export interface PackedScene {
  values: Plain[];
  looks: Look[];
  /** In tree order. Those of the last four that a record lacks are null or left off. */
  rows: [id: string, look: number, transform?: Plain, parent?: string, name?: string, order?: string | number][];
}

const NO_TRANSFORM: Plain = {};

/** Returns a function that adds an item to `list` unless its like is there, and gives its index. */
function indexer<Item>(list: Item[]): (item: Item) => number {
  const indexes = new Map<string, number>();
  return (item) => {
    const key = JSON.stringify(item);
    if (!indexes.has(key)) indexes.set(key, list.push(item) - 1);
    return indexes.get(key) as number;
  };
}

export function packScene(records: Records<EntityRecord>): PackedScene {
  const packed: PackedScene = { values: [], looks: [], rows: [] };
  const [valuesIndex, lookIndex] = [indexer(packed.values), indexer(packed.looks)];
  for (const [id, { name, parent, order, components: { transform, ...others } = {}, ...rest }] of inTreeOrder([
    ...records,
  ])) {
    const components = Object.fromEntries(Object.entries(others).map(([type, values]) => [type, valuesIndex(values)]));
    const row: PackedScene["rows"][number] = [id, lookIndex({ ...rest, components }), transform, parent, name, order];
    while (row.at(-1) === undefined) row.pop();
    packed.rows.push(row);
  }
  return packed;
}

export function unpackScene({ values, looks, rows }: PackedScene): EntityPair[] {
  const components = looks.map((look) =>
    Object.fromEntries([
      ["transform", undefined],
      ...Object.entries(look.components).map(([type, index]) => [type, values[index]]),
    ]),
  );
  return rows.map((row) => {
    const own = { ...components[row[1]] };
    own.transform = row[2] ?? NO_TRANSFORM;
    const record = {
      parent: row[3] ?? undefined,
      name: row[4] ?? undefined,
      order: row[5],
      ...looks[row[1]],
      components: own,
    };
    return [row[0], record];
  });
}
