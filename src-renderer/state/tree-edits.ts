// Edits to the shape of a scene's tree. Whatever changes its parent keeps its place in the world.

import { generateNKeysBetween } from "fractional-indexing";
import { isEqual } from "../../engine/core/equal.ts";
import { compose, identity, type Matrix, multiply } from "../../engine/core/matrix.ts";
import { TransformComponent } from "../../engine/core/transform-component.ts";
import type { Triple } from "../../engine/core/vector.ts";
import { newEntityId, ownerOf, setField } from "../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import type { Draft } from "../../engine/document/records.ts";
import { mapEntityRefs } from "../../engine/document/references.ts";
import { poseOf } from "../../engine/scene/apply.ts";
import { poseUnder, tidyTriple } from "./placement.ts";
import type { SceneTree } from "./scene-tree.ts";

type Entities = Draft<EntityRecord>;

/** Under `parent`, ahead of its child `before`, or else last. */
export interface Place {
  parent?: string;
  before?: string;
}

/** Entities taken out of their scene, parents first. `tops` has the world matrix of each one's former parent. */
export interface Copied {
  records: Map<string, EntityRecord>;
  tops: Map<string, Matrix>;
}

export function placeAfter(tree: SceneTree, id: string): Place {
  const parent = tree.parentOf(id);
  const siblings = tree.childrenOf(parent);
  return { parent, before: siblings[siblings.indexOf(id) + 1] };
}

function worldMatrixOf({ world }: SceneTree, id: string | undefined): Matrix {
  const entity = id === undefined ? undefined : world.byId(id);
  return entity ? world.transforms.worldMatrix(entity.slot).slice() : identity();
}

/** Orders for `count` newcomers. Siblings whose own orders leave no room, as typed ones may, get new ones too. */
function makeRoom(
  draft: Entities,
  tree: SceneTree,
  { parent, before }: Place,
  count: number,
  leaving?: ReadonlySet<string>,
): string[] {
  const all = tree.childrenOf(parent);
  const at = before !== undefined && all.includes(before) ? all.indexOf(before) : all.length;
  const stays = (id: string): boolean => tree.isOwn(id) && !leaving?.has(id);
  const [earlier, later] = [all.slice(0, at), all.slice(at)];
  const [previous, next] = [earlier.findLast(stays), later.find(stays)];
  const [low, high] = [previous, next]
    .map((id) => draft.get(id ?? "")?.order)
    .map((order) => (typeof order === "string" ? order : null));
  try {
    if (next === undefined || high !== null) return generateNKeysBetween(low, high, count);
  } catch {
    // The neighbours have the same order, or text that is not a fractional index.
  }
  const [first, last] = [earlier.filter(stays), later.filter(stays)];
  const keys = generateNKeysBetween(null, null, first.length + count + last.length);
  const room = keys.splice(first.length, count);
  for (const [index, id] of [...first, ...last].entries())
    draft.set(id, withPlace(draft.get(id) ?? {}, draft.get(id)?.parent, keys[index]));
  return room;
}

function withPlace(
  { name, parent: _parent, order: _order, ...rest }: EntityRecord,
  parent: string | undefined,
  order: string,
): EntityRecord {
  return { ...(name !== undefined && { name }), ...(parent !== undefined && { parent }), order, ...rest };
}

function keepInWorld(draft: Entities, id: string, from: Matrix, to: Matrix): void {
  if (from.every((part, at) => part === to[at])) return;
  const pose = poseOf(draft.get(id)?.components?.transform);
  for (const [name, value] of Object.entries(poseUnder(pose, from, to))) {
    if (!isEqual(value, pose[name as keyof typeof pose])) setField(draft, id, TransformComponent, name, value);
  }
}

export function insertEntity(draft: Entities, tree: SceneTree, record: EntityRecord, place: Place): string {
  const id = newEntityId();
  draft.set(id, withPlace(record, place.parent, makeRoom(draft, tree, place, 1)[0]));
  return id;
}

/** Whether the place lies outside all of these entities. */
export function canMove(tree: SceneTree, ids: readonly string[], { parent }: Place): boolean {
  const moving = new Set(ids);
  for (let above = parent; above !== undefined; above = tree.parentOf(above)) if (moving.has(above)) return false;
  return true;
}

/** `tops` are the scene's own entities, none below another. */
export function moveEntities(draft: Entities, tree: SceneTree, tops: readonly string[], place: Place): void {
  if (!canMove(tree, tops, place)) return;
  const orders = makeRoom(draft, tree, place, tops.length, new Set(tops));
  const to = worldMatrixOf(tree, place.parent);
  for (const [at, id] of tops.entries()) {
    draft.set(id, withPlace(draft.get(id) ?? {}, place.parent, orders[at]));
    keepInWorld(draft, id, worldMatrixOf(tree, tree.parentOf(id)), to);
  }
}

/** Puts them under a new entity, which takes the first one's place and stands in their middle. Returns its id. */
export function groupEntities(draft: Entities, tree: SceneTree, tops: readonly string[]): string {
  const parent = tree.parentOf(tops[0]);
  const outer = worldMatrixOf(tree, parent);
  const origins = tops.map((id) => worldMatrixOf(tree, id).subarray(9));
  const mean = (axis: number): number => origins.reduce((sum, origin) => sum + origin[axis], 0) / tops.length;
  const middle: Triple = [mean(0), mean(1), mean(2)];
  const position = tidyTriple(poseUnder({ ...poseOf(), position: middle }, identity(), outer).position, [0, 0, 0], 3);
  const group = newEntityId();
  const [order] = makeRoom(draft, tree, { parent, before: tops[0] }, 1, new Set(tops));
  draft.set(group, withPlace({ name: "Group" }, parent, order));
  if (position.some(Boolean)) setField(draft, group, TransformComponent, "position", position);
  const inner = multiply(outer, compose({ ...poseOf(), position }));
  const orders = generateNKeysBetween(null, null, tops.length);
  for (const [at, id] of tops.entries()) {
    draft.set(id, withPlace(draft.get(id) ?? {}, group, orders[at]));
    keepInWorld(draft, id, worldMatrixOf(tree, tree.parentOf(id)), inner);
  }
  return group;
}

function subtreeOf({ world, scene }: SceneTree, id: string): string[] {
  const entity = world.byId(id);
  return entity ? world.subtree(entity).flatMap(({ id }) => (scene.records.has(id) ? id : [])) : [];
}

export function deleteEntities(draft: Entities, tree: SceneTree, tops: readonly string[]): void {
  for (const top of tops) for (const id of subtreeOf(tree, top)) if (tree.isOwn(id)) draft.delete(id);
}

/** A part of an instance that is copied without its instance becomes an ordinary entity. */
export function copyEntities(tree: SceneTree, tops: readonly string[]): Copied {
  const { records, document } = tree.scene;
  const copied: Copied = {
    records: new Map(),
    tops: new Map(tops.map((id) => [id, worldMatrixOf(tree, tree.parentOf(id))])),
  };
  for (const id of tops.flatMap((top) => subtreeOf(tree, top))) {
    const record = records.get(id) ?? {};
    const { prefab: _prefab, overrides: _overrides, ...opened } = record;
    if (tree.isOwn(id)) copied.records.set(id, record);
    else if (!copied.records.has(ownerOf(document.records, id))) copied.records.set(id, opened);
  }
  return copied;
}

/** Gives "Crate 2" for a second "Crate". */
function nameCounter(taken: Iterable<string | undefined>): (name: string) => string {
  const names = new Set(taken);
  const counts = new Map<string, number>();
  return (name) => {
    const stem = name.replace(/ \d+$/, "");
    let [unused, count] = [name, counts.get(stem) ?? 1];
    while (names.has(unused)) unused = `${stem} ${++count}`;
    counts.set(stem, count);
    names.add(unused);
    return unused;
  };
}

/**
 * Puts each of the copied tops in the place given for it, and returns their ids. References among them lead to
 * the copies. An id that is free is kept, so that cutting and pasting breaks no reference to it.
 */
export function pasteEntities(
  draft: Entities,
  tree: SceneTree,
  copied: Copied,
  placeOf: (top: string) => Place,
): string[] {
  const { records } = tree.scene;
  const ids = new Map(
    [...copied.records.keys()].map((id) => [id, records.has(id) || id.includes("/") ? newEntityId() : id]),
  );
  const renamed = (id: string): string => ids.get(id) ?? id.replace(/^[^/]*/, (owner) => ids.get(owner) ?? owner);
  for (const [id, record] of copied.records) {
    draft.set(renamed(id), {
      ...mapEntityRefs(record, renamed),
      ...(record.parent && { parent: renamed(record.parent) }),
    });
  }
  const byPlace = new Map<Place, string[]>();
  for (const top of copied.tops.keys()) {
    const place = placeOf(top);
    if (!byPlace.has(place)) byPlace.set(place, []);
    byPlace.get(place)?.push(top);
  }
  for (const [place, tops] of byPlace) {
    const orders = makeRoom(draft, tree, place, tops.length);
    const unusedName = nameCounter(tree.childrenOf(place.parent).map((id) => records.get(id)?.name));
    for (const [at, top] of tops.entries()) {
      const record = draft.get(renamed(top)) ?? {};
      draft.set(
        renamed(top),
        withPlace({ ...record, name: record.name && unusedName(record.name) }, place.parent, orders[at]),
      );
      keepInWorld(draft, renamed(top), copied.tops.get(top) ?? identity(), worldMatrixOf(tree, place.parent));
    }
  }
  return [...copied.tops.keys()].map(renamed);
}

/** The copies follow the last of their originals under each parent. */
export function duplicateEntities(draft: Entities, tree: SceneTree, tops: readonly string[]): string[] {
  const lastUnder = new Map(tops.map((id) => [tree.parentOf(id), id]));
  const places = new Map([...lastUnder].map(([parent, last]) => [parent, placeAfter(tree, last)]));
  return pasteEntities(draft, tree, copyEntities(tree, tops), (top) => places.get(tree.parentOf(top)) ?? {});
}
