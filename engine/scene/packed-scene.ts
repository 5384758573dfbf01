// A scene as builds store it. Most entities repeat a few looks, so each distinct look is stored once, and the rest in
// columns. That is several times smaller to fetch and parse, and loading it makes no record for each entity.

import { POSITION, ROTATION, SCALE } from "../core/transforms.ts";
import type { Plain } from "../core/values.ts";
import { ownerOf } from "../document/entity-edits.ts";
import { type EntityPair, type EntityRecord, inTreeOrder } from "../document/entity-record.ts";
import type { Records } from "../document/records.ts";
import { poseOf } from "./apply.ts";

export type Look = Omit<EntityRecord, "name" | "parent" | "order" | "components"> & {
  /** In place of a component's values, their index. */
  components: Record<string, number>;
  /** Where in a local transform each three of the entity's numbers go. The rest are at their defaults. */
  poseParts: number[];
  /** For an instance, the scene's entities below it, which only the prefab can put in order. */
  below?: EntityPair[];
};

export interface PackedScene {
  values: Plain[];
  looks: Look[];
  /** These have an item for each entity, in tree order. A parent is an index too, or −1. */
  ids: string[];
  lookIndexes: number[];
  parents: number[];
  /** It ends with the last entity that has one. */
  names: string[];
  poses: Float64Array;
}

/** Returns a function that adds an item to `list` unless its like is there, and gives its index. */
function indexer<Item>(list: Item[]): (item: Item) => number {
  const indexes = new Map<string, number>();
  return (item) => {
    const key = JSON.stringify(item);
    if (!indexes.has(key)) indexes.set(key, list.push(item) - 1);
    return indexes.get(key) as number;
  };
}

/** The entities below no instance, in tree order, and the others by the topmost instance that they are below. */
function splitAtInstances(records: Records<EntityRecord>): [EntityPair[], Map<string, EntityPair[]>] {
  const pairs = [...records].map(([id, record]): EntityPair => {
    const owner = record.parent && ownerOf(records, record.parent);
    return [id, owner && owner !== record.parent && records.get(owner)?.prefab ? { ...record, parent: owner } : record];
  });
  const free: EntityPair[] = [];
  const lists = new Map<string, EntityPair[]>();
  for (const [id, record] of inTreeOrder(pairs)) {
    const list = lists.get(record.parent as string);
    if (list) list.push([id, records.get(id) as EntityRecord]);
    else free.push([id, record]);
    if (list || record.prefab) lists.set(id, list ?? []);
  }
  return [free, lists];
}

/** The count of `poses`, then those as they lie in memory, then the rest as JSON. */
export function packScene(records: Records<EntityRecord>): Uint8Array {
  const packed: Omit<PackedScene, "poses"> = {
    values: [],
    looks: [],
    ids: [],
    lookIndexes: [],
    parents: [],
    names: [],
  };
  const poses: number[] = [];
  const [valuesIndex, lookIndex] = [indexer(packed.values), indexer(packed.looks)];
  const [free, lists] = splitAtInstances(records);
  const rows = new Map<string | undefined, number>();
  for (const [id, { name = "", parent, order: _order, components: { transform, ...others } = {}, ...rest }] of free) {
    const { position, rotation, scale } = poseOf(transform);
    const parts = [
      [POSITION, position, 0],
      [ROTATION, rotation, 0],
      [SCALE, scale, 1],
    ] as const;
    const given = parts.filter(([, numbers, usual]) => numbers.some((number) => number !== usual));
    const components = Object.fromEntries(Object.entries(others).map(([type, values]) => [type, valuesIndex(values)]));
    const below = lists.get(id)?.length ? lists.get(id) : undefined;
    packed.parents.push(rows.get(parent) ?? -1);
    rows.set(id, packed.ids.push(id) - 1);
    packed.lookIndexes.push(lookIndex({ ...rest, components, poseParts: given.map(([offset]) => offset), below }));
    packed.names.push(name);
    for (const [, numbers] of given) poses.push(...numbers.map((number) => number + 0));
  }
  while (packed.names.at(-1) === "") packed.names.pop();
  const text = new TextEncoder().encode(JSON.stringify(packed));
  const bytes = new Uint8Array((poses.length + 1) * Float64Array.BYTES_PER_ELEMENT + text.length);
  new Float64Array(bytes.buffer, 0, poses.length + 1).set([poses.length].concat(poses));
  bytes.set(text, bytes.length - text.length);
  return bytes;
}

export function unpackScene(buffer: ArrayBuffer): PackedScene {
  const [count] = new Float64Array(buffer, 0, 1);
  const poses = new Float64Array(buffer, Float64Array.BYTES_PER_ELEMENT, count);
  return {
    ...JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, poses.byteOffset + poses.byteLength))),
    poses,
  };
}
