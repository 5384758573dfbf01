// Makes a world follow entity records. Loading a scene, editing in the Scene view and editing during play are all this.

import type { ComponentType } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { Pose } from "../core/matrix.ts";
import type { Store } from "../core/store.ts";
import { TransformComponent } from "../core/transform-component.ts";
import { EULER, LOCAL_SIZE, POSITION, RESERVED_SLOTS, ROTATION, ROTATION_W, SCALE } from "../core/transforms.ts";
import { fits, type Plain } from "../core/values.ts";
import { type EntityPair, type EntityRecord, inTreeOrder } from "../document/entity-record.ts";
import type { Change } from "../document/records.ts";
import { Scripts } from "../script/scripts.ts";

export const NOTHING: EntityRecord = {};

/** A stored transform with its defaults filled in. */
export function poseOf(values: Plain = {}): Pose {
  const { position, rotation, scale } = TransformComponent.fields;
  return {
    position: values.position && fits(position, values.position) ? values.position : position.default,
    rotation: values.rotation && fits(rotation, values.rotation) ? values.rotation : rotation.default,
    scale: values.scale && fits(scale, values.scale) ? values.scale : scale.default,
  } as Pose;
}

/** Writes the arrays directly, so that entities that no script touches never get a `Transform` object. */
function place(entity: Entity, { position, rotation, scale }: Pose): void {
  const { transforms } = entity.game.world;
  const at = entity.slot * LOCAL_SIZE;
  for (let axis = 0; axis < 3; axis++) {
    transforms.local[at + POSITION + axis] = position[axis];
    transforms.local[at + ROTATION + axis] = rotation[axis];
    transforms.local[at + SCALE + axis] = scale[axis];
  }
  transforms.local[at + ROTATION_W] = EULER;
  transforms.touch(entity.slot);
}

/** Writes only what differs between the records, so a running entity keeps the rest of its state. */
export function writeRecord(entity: Entity, before: EntityRecord, after: EntityRecord): void {
  const { game } = entity;
  if (before.name !== after.name) entity.name = after.name ?? "";
  if (before.tags !== after.tags) entity.tags = [...(after.tags ?? [])];
  if (before.enabled !== after.enabled) entity.enabled = after.enabled ?? true;
  const transform = after.components?.transform;
  if (before.components?.transform !== transform) place(entity, poseOf(transform));
  for (const name in before.components) {
    const type = game.components.get(name);
    if (type && !after.components?.[name]) entity.remove(type);
  }
  for (const name in after.components) {
    const type = game.components.get(name);
    if (type && name !== TransformComponent.name && before.components?.[name] !== after.components[name]) {
      game.putComponent(entity, type, after.components[name], true);
    }
  }
  if (before.scripts !== after.scripts) game.use(Scripts).follow(entity, before.scripts ?? [], after.scripts ?? []);
}

type SharedRows = readonly { store: Store; row: Plain }[];

/** All that writing a record comes to, if it has nothing but components whose rows entities share. */
function sharedRowsOf(game: Game, record: EntityRecord): SharedRows | null {
  const { components } = record;
  if (!components || Object.keys(record).length > 1) return null;
  const types = Object.keys(components).map((name) => game.components.get(name));
  const isWhole = types.every(
    (type) => type?.sharesRows && (type.requires ?? []).every(({ name }) => components[name]),
  );
  if (!isWhole) return null;
  return (types as ComponentType[]).map((type) => {
    const store = game.store(type);
    return { store, row: store.sharedRow(components[type.name]) };
  });
}

/** Gives entities that were just made what their records have. Most of a large scene repeats a few records. */
export function writeNew(entities: readonly Entity[], records: readonly EntityRecord[]): void {
  const repeats = new Map<EntityRecord, SharedRows | null>();
  for (let at = 0; at < entities.length; at++) {
    const entity = entities[at];
    const rows = repeats.get(records[at]);
    if (rows) for (let i = 0; i < rows.length; i++) rows[i].store.putNew(entity, rows[i].row);
    else writeRecord(entity, NOTHING, records[at]);
    if (rows === undefined) repeats.set(records[at], sharedRowsOf(entity.game, records[at]));
  }
}

/** Takes records whose prefab instances have been expanded. */
export function applyToWorld(game: Game, change: Change<EntityRecord>): void {
  const { world } = game;
  const parentOf = ({ parent }: EntityRecord): Entity | null =>
    parent === undefined ? null : (world.byId(parent) ?? null);
  const added: EntityPair[] = [];
  const updated: [Entity, EntityRecord, EntityRecord][] = [];
  const removed = new Set<Entity>();
  for (const { id, before, after } of change) {
    const entity = world.byId(id);
    if (!entity) {
      if (after && !before) added.push([id, after]);
    } else if (after) updated.push([entity, before ?? {}, after]);
    else removed.add(entity);
  }

  // The whole tree stands before any component is written, since fields may refer to other entities.
  world.transforms.makeRoom(world.entities.size + added.length + RESERVED_SLOTS);
  const ordered = inTreeOrder(added);
  const created = ordered.map((pair) => world.create({ id: pair[0], parent: parentOf(pair[1]) }));
  const moved = updated.filter(([, before, after]) => before.parent !== after.parent);
  // By way of the top level, so that a parent and its child can swap places.
  for (const [entity] of moved) world.reparent(entity, null);
  for (const [entity, , after] of moved) {
    if (!world.contains(entity, parentOf(after))) world.reparent(entity, parentOf(after));
  }
  for (let at = 0; at < created.length; at++) writeRecord(created[at], NOTHING, ordered[at][1]);
  for (const [entity, before, after] of updated) writeRecord(entity, before, after);
  for (const entity of removed) entity.destroy();
}
