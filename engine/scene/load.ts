import type { AssetRef } from "../core/assets.ts";
import type { Game } from "../core/game.ts";
import { FileError, messageOf } from "../core/problem.ts";
import type { Loader } from "../core/resources.ts";
import type { EntityPair, EntitySet } from "../document/entity-record.ts";
import { PrefabExpander } from "../document/prefab.ts";
import { applyToWorld } from "./apply.ts";

export const sceneLoader: Loader<EntitySet> = {
  kinds: ["scene"],
  holdsClock: true,
  load: async (_entry, bytes) => JSON.parse(new TextDecoder().decode(await bytes())),
};

/** The records, and those inside their prefab instances. */
export function expandEntities(game: Game, { entities }: EntitySet): EntityPair[] {
  const expander = new PrefabExpander(game.resources.catalog);
  const own: EntityPair[] = Object.entries(entities);
  return [...own, ...own.flatMap(([id, record]) => expander.inside(id, record))];
}

export function addEntities(game: Game, set: EntitySet): void {
  applyToWorld(
    game,
    expandEntities(game, set).map(([id, after]) => ({ id, after })),
  );
}

/** Adds a scene's entities to the world. */
export async function loadScene(game: Game, scene: AssetRef | string): Promise<void> {
  const resource = game.resources.acquire(scene, sceneLoader);
  try {
    await resource.loaded;
    if (!resource.value) throw new FileError(resource.entry?.path ?? resource.ref.asset, messageOf(resource.error));
    addEntities(game, resource.value);
  } finally {
    resource.release();
  }
}
