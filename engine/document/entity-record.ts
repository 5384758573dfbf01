import type { AssetRef } from "../core/assets.ts";
import type { Plain } from "../core/values.ts";

export interface ScriptEntry {
  /** Tells two entries of one script apart, and is what overrides target. By default, the source's id. */
  id?: string;
  source: AssetRef;
  enabled?: boolean;
  fields?: Plain;
}

/** What an instance changes in one of its prefab's entities. */
export interface Override {
  name?: string;
  enabled?: boolean;
  tags?: string[];
  /** Merged field by field. `null` removes the component. */
  components?: Record<string, Plain | null>;
  /** Matched by id and merged field by field. Others are added. */
  scripts?: (Partial<ScriptEntry> & { removed?: boolean })[];
}

export interface EntityRecord {
  name?: string;
  parent?: string;
  /** A fractional index among siblings. */
  order?: string | number;
  enabled?: boolean;
  tags?: string[];
  prefab?: AssetRef;
  overrides?: Record<string, Override>;
  components?: Record<string, Plain>;
  scripts?: ScriptEntry[];
}

export type EntityPair = readonly [id: string, record: EntityRecord];

/** The `data` of a prefab's or model's entry. */
export interface EntitySet {
  entities: Record<string, EntityRecord>;
}

export function scriptId(entry: Partial<ScriptEntry>): string {
  return entry.id ?? entry.source?.asset ?? "";
}

function compare<Key extends string | number>(a: Key, b: Key): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Siblings with no order or a number, as people write them, come before those with the editor's keys. */
export function compareSiblings(first: EntityPair, second: EntityPair): number {
  const a = first[1].order ?? 0;
  const b = second[1].order ?? 0;
  if (a === b) return compare(first[0], second[0]);
  return typeof a === typeof b ? (a < b ? -1 : 1) : compare(typeof a, typeof b);
}

/** Parents before children and siblings in order. Records whose parent is not among them count as top level. */
export function inTreeOrder(pairs: readonly EntityPair[]): EntityPair[] {
  // Only those that are someone's parent need to be told apart from strangers.
  const parents = new Set(pairs.map((pair) => pair[1].parent));
  const known = new Set(pairs.filter((pair) => parents.has(pair[0])).map((pair) => pair[0]));
  const children = new Map<string | undefined, EntityPair[]>();
  for (const pair of pairs) {
    const parent = known.has(pair[1].parent as string) ? pair[1].parent : undefined;
    if (!children.get(parent)?.push(pair)) children.set(parent, [pair]);
  }
  const ordered: EntityPair[] = [];
  const visitBelow = (top: string | undefined): void => {
    const stack = children.get(top)?.sort(compareSiblings).reverse() ?? [];
    children.delete(top);
    for (let pair = stack.pop(); pair; pair = stack.pop()) {
      ordered.push(pair);
      const own = children.get(pair[0]);
      if (!own) continue;
      children.delete(pair[0]);
      for (const child of own.sort(compareSiblings).reverse()) stack.push(child);
    }
  };
  visitBelow(undefined);
  // Those left are each other's ancestors. Checking reports that; here they only must not vanish.
  for (const parent of children.keys()) visitBelow(parent);
  return ordered;
}
