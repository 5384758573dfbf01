import type { Entity } from "../core/entity.ts";
import type { Track } from "./clip-format.ts";

/** A bone's name without what programs put in front of it or do to it: `mixamorig1:Left_Arm` is `leftarm`. */
function bareName(name: string): string {
  return name
    .toLowerCase()
    .replace(/^.*[/:|]|^mixamorig\d*/, "")
    .replace(/[\s._]/g, "");
}

/**
 * The entity that each track drives. Its whole path is tried first and then its bare name, so a clip plays on any
 * skeleton whose bones are named alike. An entity of a model still answers to its old name after it is renamed.
 */
export function findTargets(top: Entity, tracks: readonly Pick<Track, "target">[]): (Entity | undefined)[] {
  const paths = new Map([[top, ""]]);
  const byPath = new Map([["", top]]);
  const byName = new Map<string, Entity>();
  const below = top.game.world.subtree(top).slice(1);
  for (const entity of below) {
    const above = paths.get(entity.parent as Entity);
    const path = above ? `${above}/${entity.name}` : entity.name;
    paths.set(entity, path);
    if (!byPath.has(path)) byPath.set(path, entity);
  }
  const exact = tracks.map(({ target }) => byPath.get(target));
  const taken = new Set(exact);
  if (!taken.has(undefined)) return exact;
  const free = below.filter((entity) => !taken.has(entity)).reverse();
  for (const key of ["id", "name"] as const) for (const entity of free) byName.set(bareName(entity[key]), entity);
  return tracks.map(({ target }, at) => exact[at] ?? byName.get(bareName(target)));
}
