// Turning entities into a prefab and back. Both change ids, so both rewrite every reference to them.

import type { AssetRef, Catalog } from "../core/assets.ts";
import type { Plain } from "../core/values.ts";
import { editEntity, editScript, newEntityId, ownerOf } from "./entity-edits.ts";
import { type EntityRecord, type EntitySet, scriptId } from "./entity-record.ts";
import { joinOverrides } from "./overrides.ts";
import { applyOverride } from "./prefab.ts";
import type { Draft, Records } from "./records.ts";
import { mapEntityRefs } from "./references.ts";

type Entities = Draft<EntityRecord>;
type Entries = EntitySet["entities"];

export function prefabEntities(catalog: Catalog, ref: AssetRef | string): Entries | undefined {
  return (catalog.find(ref)?.data as Partial<EntitySet> | undefined)?.entities;
}

/** The paths of the prefabs that lead from `ref` down to the one with this id, if it is or contains that one. */
export function trailTo(catalog: Catalog, ref: AssetRef, id: string): string[] | undefined {
  const top = catalog.find(ref);
  const trails = new Map(top && [[top, [top.path]]]);
  for (const [entry, trail] of trails) {
    if (entry.id === id) return trail;
    for (const { prefab } of Object.values(prefabEntities(catalog, entry.id) ?? {})) {
      const inner = catalog.find(prefab);
      if (inner && !trails.has(inner)) trails.set(inner, [...trail, inner.path]);
    }
  }
  return undefined;
}

/** Gives the record itself if nothing in it changes. */
function withIds(record: EntityRecord, map: (id: string) => string): EntityRecord {
  const mapped = mapEntityRefs(record, map);
  const parent = record.parent === undefined ? undefined : map(record.parent);
  return parent === record.parent ? mapped : { ...mapped, parent };
}

/** `top` and all below it, among `records`. */
function subtreeIds(records: Records<EntityRecord>, top: string): Set<string> {
  const children = new Map<string | undefined, string[]>();
  for (const [id, { parent }] of records) {
    const holder = parent && ownerOf(records, parent);
    if (!children.get(holder)?.push(id)) children.set(holder, [id]);
  }
  const ids = new Set([top]);
  for (const id of ids) for (const child of children.get(id) ?? []) ids.add(child);
  return ids;
}

/** What a prefab made from an entity holds. Its position stays with the instance, and so do references that lead out. */
export function prefabFrom(records: Records<EntityRecord>, top: string): Map<string, EntityRecord> {
  const ids = subtreeIds(records, top);
  const inside = (target: string): string | null => (ids.has(ownerOf(records, target)) ? target : null);
  const contents = new Map([...ids].map((id) => [id, mapEntityRefs(records.get(id) as EntityRecord, inside)]));
  const { parent: _parent, order: _order, ...root } = contents.get(top) as EntityRecord;
  const { transform: { position: _position, ...transform } = {}, ...others } = root.components ?? {};
  const components = Object.keys(transform).length > 0 ? { transform, ...others } : others;
  return contents.set(top, { ...root, components });
}

/** Replaces an entity and all below it with an instance of the prefab that `prefabFrom` gave. It keeps the id. */
export function replaceWithInstance(
  draft: Entities,
  records: Records<EntityRecord>,
  top: string,
  prefab: AssetRef,
): void {
  const ids = subtreeIds(records, top);
  const isInside = (id: string): boolean => ids.has(ownerOf(records, id));
  const newId = (id: string): string => (isInside(id) ? `${top}/${id}` : id);
  for (const [id, record] of records) {
    if (ids.has(id)) draft.delete(id);
    else draft.set(id, withIds(record, newId));
  }
  const { name, parent, order, components } = records.get(top) as EntityRecord;
  const position = components?.transform?.position;
  const instance = { name, parent, order, prefab, components: position ? { transform: { position } } : undefined };
  draft.set(top, Object.fromEntries(Object.entries(instance).filter(([, value]) => value !== undefined)));

  const leadingOut = (values: Plain | null | undefined): Plain | undefined => {
    const found = Object.entries(values ?? {}).filter(
      ([, value]) => mapEntityRefs(value, (target) => (isInside(target) ? target : null)) !== value,
    );
    return found.length > 0 ? mapEntityRefs(Object.fromEntries(found), newId) : undefined;
  };
  for (const id of ids) {
    const record = records.get(id) as EntityRecord;
    const nested = Object.entries(record.overrides ?? {}).map(([inner, values]) => [`${id}/${inner}`, values] as const);
    for (const [holder, { components = {}, scripts = [] }] of [[id, record] as const, ...nested]) {
      for (const [component, values] of Object.entries(components)) {
        const kept = leadingOut(values);
        if (!kept) continue;
        editEntity(draft, `${top}/${holder}`, (override) => {
          override.components = { ...override.components, [component]: kept };
        });
      }
      for (const entry of scripts) {
        const fields = leadingOut(entry.fields);
        if (fields) editScript(draft, `${top}/${holder}`, scriptId(entry), (kept) => Object.assign(kept, { fields }));
      }
    }
  }
}

/** The instance and its prefab's one top entity as a single record, if that changes nothing. */
function joinedWithRoot(instance: EntityRecord, root: EntityRecord): EntityRecord | undefined {
  const { transform: outer = {}, ...others } = instance.components ?? {};
  const inner = root.components?.transform ?? {};
  const isPlainHolder = Object.keys(others).length === 0 && !instance.scripts?.length && !instance.tags?.length;
  // Position applies after rotation, and rotation after scale.
  if (!isPlainHolder || inner.position || (outer.scale && (inner.rotation || inner.scale))) return undefined;
  if (outer.rotation && inner.rotation) return undefined;
  const { parent: _parent, order: _order, ...content } = root;
  const joined = { ...content, ...instance, components: { ...root.components, transform: { ...outer, ...inner } } };
  return root.enabled === false ? { ...joined, enabled: false } : joined;
}

/** A prefab's own records as an instance shows them, by their ids in the prefab. */
function withOverrides(id: string, { overrides = {} }: EntityRecord, entities: Entries): Map<string, EntityRecord> {
  const contents = new Map(Object.entries(entities));
  const outer = (innerId: string): string => `${id}/${innerId}`;
  const unpacked = new Map<string, EntityRecord>();
  for (const [innerId, record] of contents) {
    const placed = { ...withIds(record, outer), ...(record.parent === undefined && { parent: id }) };
    unpacked.set(innerId, overrides[innerId] ? applyOverride(placed, overrides[innerId]) : placed);
  }
  for (const [path, override] of Object.entries(overrides)) {
    const holder = ownerOf(contents, path);
    const nested = unpacked.get(holder);
    if (!nested || holder === path) continue;
    const innerId = path.slice(holder.length + 1);
    const joined = joinOverrides(nested.overrides?.[innerId], override);
    unpacked.set(holder, { ...nested, overrides: { ...nested.overrides, [innerId]: joined } });
  }
  return unpacked;
}

/**
 * Makes the entities of instances the scene's own, with their overrides. `instances` gives each one's prefab. Instances
 * nested in them stay instances, and their ids are returned.
 */
export function unpackInstances(
  draft: Entities,
  records: Records<EntityRecord>,
  instances: ReadonlyMap<string, Entries>,
): string[] {
  const parents = new Set([...records.values()].map(({ parent }) => parent));
  const written = new Map<string, EntityRecord>();
  const newIds = new Map<string, string>();
  for (const [id, entities] of instances) {
    const { prefab: _prefab, overrides, ...instance } = records.get(id) as EntityRecord;
    const unpacked = withOverrides(id, { overrides }, entities);
    const roots = [...unpacked.values()].filter(({ parent }) => parent === id);
    const joined = roots.length === 1 && !parents.has(id) ? joinedWithRoot(instance, roots[0]) : undefined;
    for (const [innerId, record] of unpacked) {
      const own = joined && record === roots[0] ? id : newEntityId();
      newIds.set(`${id}/${innerId}`, own);
      written.set(own, record);
    }
    written.set(id, joined ?? instance);
  }
  const newId = (old: string): string => {
    const holder = newIds.has(old) ? old : old.split("/", 2).join("/");
    return (newIds.get(holder) ?? holder) + old.slice(holder.length);
  };
  for (const [id, record] of [...records, ...written]) draft.set(id, withIds(record, newId));
  return [...written].flatMap(([id, { prefab }]) => (prefab ? id : []));
}
