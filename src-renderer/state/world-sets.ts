import type { Entity } from "../../engine/core/entity.ts";
import type { World } from "../../engine/core/world.ts";

/** By slot, 1 for these entities and all below them. */
export function subtreeMask(world: World, ids: Iterable<string> = []): Uint8Array {
  const { transforms } = world;
  const mask = new Uint8Array(transforms.count);
  for (const id of ids) {
    const top = world.byId(id)?.slot ?? 0;
    if (mask[top]) continue;
    for (let slot = top; slot !== 0; slot = transforms.after(slot, top)) mask[slot] = 1;
  }
  return mask;
}

/** Those of the entities that are not below another of them. */
export function topsOf(world: World, ids: readonly string[], mask = subtreeMask(world, ids)): Entity[] {
  return ids.flatMap((id) => world.byId(id) ?? []).filter(({ slot }) => !mask[world.transforms.parentOf(slot)]);
}
