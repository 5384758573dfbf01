import type { AssetRef } from "../core/assets.ts";
import type { Game } from "../core/game.ts";
import { FileError, messageOf } from "../core/problem.ts";
import type { Loader } from "../core/resources.ts";
import type { EntityPair, EntitySet } from "../document/entity-record.ts";
import { PrefabExpander } from "../document/prefab.ts";
import { applyToWorld } from "./apply.ts";

const sceneLoader: Loader<EntitySet> = {
  kinds: ["scene"],
  holdsClock: true,
  load: async (_entry, bytes) => JSON.parse(new TextDecoder().decode(await bytes())),
};

/** Adds a set of records to the world, with their prefab instances expanded. */
export function addEntities(game: Game, { entities }: EntitySet): void {
  const expander = new PrefabExpander(game.resources.catalog);
  const own: EntityPair[] = Object.entries(entities);
  const inner = own.flatMap(([id, record]) => expander.inside(id, record));
  applyToWorld(
    game,
    [...own, ...inner].map(([id, after]) => ({ id, after })),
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
