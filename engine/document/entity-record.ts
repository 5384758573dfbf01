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
  return a === b ? compare(first[0], second[0]) : compare(typeof a, typeof b) || compare(a, b);
}

/** Parents before children and siblings in order. Records whose parent is not among them count as top level. */
export function inTreeOrder(pairs: readonly EntityPair[]): EntityPair[] {
  const waiting = new Set(pairs.map(([id]) => id));
  const children = new Map<string | undefined, EntityPair[]>();
  for (const pair of pairs) {
    const parent = waiting.has(pair[1].parent as string) ? pair[1].parent : undefined;
    if (children.has(parent)) children.get(parent)?.push(pair);
    else children.set(parent, [pair]);
  }
  const ordered: EntityPair[] = [];
  const visit = (stack: EntityPair[]): void => {
    for (let pair = stack.pop(); pair; pair = stack.pop()) {
      if (!waiting.delete(pair[0])) continue;
      ordered.push(pair);
      for (const child of children.get(pair[0])?.sort(compareSiblings).reverse() ?? []) stack.push(child);
    }
  };
  visit(children.get(undefined)?.sort(compareSiblings).reverse() ?? []);
  // Those left are each other's ancestors. Checking reports that; here they only must not vanish.
  if (waiting.size > 0) visit([...pairs]);
  return ordered;
}
