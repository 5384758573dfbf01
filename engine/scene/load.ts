import type { AssetRef } from "../core/assets.ts";
import type { Game } from "../core/game.ts";
import { FileError, messageOf } from "../core/problem.ts";
import { ambient } from "../core/random.ts";
import type { Loader } from "../core/resources.ts";
import type { EntityPair } from "../document/entity-record.ts";
import { unpackScene } from "../document/packed-scene.ts";
import { PrefabExpander } from "../document/prefab.ts";
import { applyToWorld } from "./apply.ts";

export const sceneLoader: Loader<EntityPair[]> = {
  kinds: ["scene"],
  holdsClock: true,
  load: async (_entry, bytes) => unpackScene(JSON.parse(new TextDecoder().decode(await bytes()))),
};

/** The records, and those inside their prefab instances. */
export function expandEntities(game: Game, own: readonly EntityPair[]): EntityPair[] {
  const expander = new PrefabExpander(game.resources.catalog);
  return own.concat(own.filter((pair) => pair[1].prefab).flatMap(([id, record]) => expander.inside(id, record)));
}

export function addEntities(game: Game, own: readonly EntityPair[]): void {
  applyToWorld(
    game,
    expandEntities(game, own).map((pair) => ({ id: pair[0], after: pair[1] })),
  );
}

/** Adds a scene's entities to the world. */
export async function loadScene(game: Game, scene: AssetRef | string): Promise<void> {
  const resource = game.resources.acquire(scene, sceneLoader);
  try {
    await resource.loaded;
    if (!resource.value) throw new FileError(resource.entry?.path ?? resource.ref.asset, messageOf(resource.error));
    // Another game may have run meanwhile, and scripts' constructors may call `Math.random`.
    ambient.random = game.random;
    addEntities(game, resource.value);
  } finally {
    resource.release();
  }
}
