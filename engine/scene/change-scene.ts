import type { Entity } from "../core/entity.ts";
import type { Feature, Game } from "../core/game.ts";
import type { Resource } from "../core/resources.ts";
import { type Caller, gameOf } from "../script/owner.ts";
import { addScene, sceneLoader } from "./load.ts";
import type { PackedScene } from "./packed-scene.ts";
import { type AssetName, requireAsset } from "./require-asset.ts";

export class SceneService {
  readonly #game: Game;
  readonly #state = { next: undefined as string | undefined, kept: new Set<Entity>() };
  #loading: Resource<PackedScene> | undefined;

  constructor(game: Game) {
    this.#game = game;
    game.state.track("scenes", this.#state);
    game.restored.on(() => this.request(this.#state.next));
    game.world.destroyed.on((entity) => this.#state.kept.delete(entity));
    game.beforeTick.on(() => {
      const scene = this.#loading?.value;
      this.request(undefined);
      // A scene that failed to load has been reported, and the old one goes on.
      if (scene) this.#replaceWith(scene);
    });
  }

  request(id: string | undefined): void {
    const previous = this.#loading;
    this.#state.next = id;
    this.#loading = id === undefined ? undefined : this.#game.resources.acquire(id, sceneLoader);
    previous?.release();
  }

  keep(entity: Entity, keeps: boolean): void {
    if (keeps && entity.alive) this.#state.kept.add(entity);
    else this.#state.kept.delete(entity);
  }

  #replaceWith(scene: PackedScene): void {
    const game = this.#game;
    const { world } = game;
    const { kept } = this.#state;
    const isKept = (entity: Entity | null): boolean => entity !== null && (kept.has(entity) || isKept(entity.parent));
    for (const entity of kept) if (entity.parent && !isKept(entity.parent)) entity.setParent(null);
    const leavers = (): Entity[] => world.childrenOf(null).filter((entity) => !kept.has(entity));
    // Twice, since `onDestroy` may spawn debris.
    for (let pass = 0; pass < 2; pass++) for (const entity of leavers()) entity.destroy();
    world.settle();
    game.paused = false;
    // A kept entity stands in for the record with its id, so returning to a scene makes no second copy.
    addScene(game, scene);
  }
}

export const Scenes: Feature<SceneService> = (game) => new SceneService(game);

/** Replaces the world with a scene once this tick is over, and unpauses. No tick runs while it loads. */
export function changeScene(caller: Caller, scene: AssetName): void {
  const game = gameOf(caller);
  game.use(Scenes).request(requireAsset(game, scene, "scene").id);
}

/** Lets an entity and all below it live through `changeScene`. */
export function keepAcrossScenes(entity: Entity, keeps: boolean = true): void {
  entity.game.use(Scenes).keep(entity, keeps);
}
