import type { Entity } from "../core/entity.ts";
import type { World } from "../core/world.ts";
import { compareSiblings, type EntityPair, type EntityRecord } from "../document/entity-record.ts";
import type { Change, Records } from "../document/records.ts";

/** After `applyToWorld`, lists children as their records do. Rows of UI, and sprites at one depth, go by that order. */
export function followOrder(world: World, change: Change<EntityRecord>, records: Records<EntityRecord>): void {
  const moved = new Map<Entity | null, Set<Entity>>();
  for (const { id, before, after } of change) {
    const hasMoved = after && (!before || before.order !== after.order || before.parent !== after.parent);
    const entity = hasMoved && world.byId(id);
    if (entity) moved.set(entity.parent, (moved.get(entity.parent) ?? new Set()).add(entity));
  }
  const pairOf = ({ id }: Entity): EntityPair => [id, records.get(id) ?? {}];
  const compare = (a: Entity, b: Entity): number => compareSiblings(pairOf(a), pairOf(b));
  for (const [parent, movers] of moved) {
    // The rest are in order already, so each that moved is fitted in among them.
    const others = world.childrenOf(parent).filter((child) => !movers.has(child));
    let done: number | undefined;
    for (const mover of [...movers].sort(compare)) {
      let [low, high] = [done ?? 0, others.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (compare(others[middle], mover) < 0) low = middle + 1;
        else high = middle;
      }
      for (let at = done ?? low; at < low; at++) world.moveToEnd(others[at]);
      world.moveToEnd(mover);
      done = low;
    }
    for (const other of others.slice(done)) world.moveToEnd(other);
  }
}
