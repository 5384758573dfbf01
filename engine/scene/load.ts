import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import { FileError, messageOf } from "../core/problem.ts";
import { ambient } from "../core/random.ts";
import type { Loader } from "../core/resources.ts";
import { RESERVED_SLOTS } from "../core/transforms.ts";
import { type EntityPair, type EntityRecord, inTreeOrder } from "../document/entity-record.ts";
import { PrefabExpander } from "../document/prefab.ts";
import { applyToWorld, writeNew } from "./apply.ts";
import { type Look, type PackedScene, unpackScene } from "./packed-scene.ts";

export const sceneLoader: Loader<PackedScene> = {
  kinds: ["scene"],
  holdsClock: true,
  load: async (_entry, bytes) => unpackScene(await bytes()),
};

/** The records, and those inside their prefab instances. */
function expanded(expander: PrefabExpander, own: readonly EntityPair[]): EntityPair[] {
  return own.concat(own.flatMap(([id, record]) => expander.inside(id, record)));
}

export function addEntities(game: Game, own: readonly EntityPair[]): void {
  const pairs = expanded(new PrefabExpander(game.resources.catalog), own);
  applyToWorld(
    game,
    pairs.map(([id, after]) => ({ id, after })),
  );
}

/** An entity that the world has already stands in for the one with its id, and for all below that. */
export function addScene(game: Game, { values, looks, ids, lookIndexes, parents, names, poses }: PackedScene): void {
  const { world } = game;
  const { transforms } = world;
  const expander = new PrefabExpander(game.resources.catalog);
  const recordOf = ({ components, poseParts: _parts, below: _below, ...rest }: Look): EntityRecord => ({
    ...rest,
    components: Object.fromEntries(Object.entries(components).map(([type, index]) => [type, values[index]])),
  });
  const lookRecords = looks.map(recordOf);
  const entities: Entity[] = [];
  const records: EntityRecord[] = [];
  const skipped = new Set<string | undefined>(world.entities.keys());
  const create = (id: string, parentId: string | undefined, record: EntityRecord): Entity | undefined => {
    if (skipped.size > 0 && (skipped.has(id) || skipped.has(parentId))) return void skipped.add(id);
    const entity = world.create({ id, parent: parentId === undefined ? null : world.byId(parentId) });
    entities.push(entity);
    records.push(record);
    return entity;
  };

  // The whole tree stands before any component is written, since fields may refer to other entities.
  transforms.makeRoom(world.entities.size + ids.length + RESERVED_SLOTS);
  for (let row = 0, posed = 0; row < ids.length; row++) {
    const { poseParts, prefab, below } = looks[lookIndexes[row]];
    const record = lookRecords[lookIndexes[row]];
    const entity = create(ids[row], parents[row] < 0 ? undefined : ids[parents[row]], record);
    if (entity && row < names.length) entity.name = names[row];
    for (let part = 0; part < poseParts.length; part++, posed += 3) {
      if (entity) transforms.setFirst(entity.slot, poseParts[part], poses[posed], poses[posed + 1], poses[posed + 2]);
    }
    if (!prefab) continue;
    const inner = expander.inside(ids[row], record).concat(expanded(expander, below ?? []));
    for (const [id, own] of inTreeOrder(inner)) create(id, own.parent, own);
  }
  writeNew(entities, records);
}

/** Adds a scene's entities to the world. */
export async function loadScene(game: Game, scene: AssetRef | string): Promise<void> {
  const resource = game.resources.acquire(scene, sceneLoader);
  try {
    await resource.loaded;
    if (!resource.value) throw new FileError(resource.entry?.path ?? resource.ref.asset, messageOf(resource.error));
    // Another game may have run meanwhile, and scripts' constructors may call `Math.random`.
    ambient.random = game.random;
    addScene(game, resource.value);
  } finally {
    resource.release();
  }
}
