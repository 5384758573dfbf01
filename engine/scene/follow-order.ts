import type { Entity } from "../core/entity.ts";
import type { World } from "../core/world.ts";
import { compareSiblings, type EntityRecord } from "../document/entity-record.ts";
import type { Change, Records } from "../document/records.ts";

/** After `applyToWorld`, lists children as their records do. Rows of UI, and sprites at one depth, go by that order. */
export function followOrder(world: World, change: Change<EntityRecord>, records: Records<EntityRecord>): void {
  const parents = new Set<Entity | null>();
  for (const { id, before, after } of change) {
    const hasMoved = after && (!before || before.order !== after.order || before.parent !== after.parent);
    if (hasMoved) parents.add(world.byId(id)?.parent ?? null);
  }
  for (const parent of parents) {
    const children = world.childrenOf(parent);
    const sorted = children.map(({ id }) => [id, records.get(id) ?? {}] as const).sort(compareSiblings);
    const first = sorted.findIndex(([id], at) => id !== children[at].id);
    for (const [id] of first < 0 ? [] : sorted.slice(first)) world.moveToEnd(world.byId(id) as Entity);
  }
}
