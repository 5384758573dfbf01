import type { AssetRef } from "../../engine/core/assets.ts";
import { FileError } from "../../engine/core/problem.ts";
import { newEntityId, ownerOf } from "../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import { entityFormat } from "../../engine/document/formats.ts";
import { applyToPrefab, revertOverride, type Slot } from "../../engine/document/overrides.ts";
import { PrefabExpander } from "../../engine/document/prefab.ts";
import {
  prefabEntities,
  prefabFrom,
  replaceWithInstance,
  unpackInstances,
} from "../../engine/document/prefab-edits.ts";
import type { Records } from "../../engine/document/records.ts";
import type { LibraryEntry } from "../../src-main/library/types.ts";
import { assetName, catalog, createAsset, refTo, unusedBase } from "./assets.ts";
import { openEntities } from "./documents.ts";
import { inOneStep } from "./history.ts";
import { useScene } from "./scene.ts";
import { selectEntities } from "./selection.ts";

/** An override of the entity with this id, which is inside an instance. */
export interface Overridden extends Slot {
  id: string;
}

/** The scene's instance that an entity is, or is inside. */
export function instanceOf(id: string): { id: string; record: EntityRecord; prefab: AssetRef } | undefined {
  const records = useScene.getState().scene?.document.records;
  const owner = records && ownerOf(records, id);
  const record = records?.get(owner as string);
  return record?.prefab && { id: owner as string, record, prefab: record.prefab };
}

/** A model's contents come from its file, so nothing can be applied to it. */
export function canApplyTo(id: string): boolean {
  return catalog.find(instanceOf(id)?.prefab)?.kind === "prefab";
}

/** Finds entities as their prefabs now have them. */
function inheritedFinder(): (id: string) => EntityRecord | undefined {
  const expander = new PrefabExpander(catalog);
  const byInstance = new Map<string, Records<EntityRecord>>();
  return (id) => {
    const instance = instanceOf(id);
    if (!instance) return undefined;
    const known = byInstance.get(instance.id) ?? new Map(expander.contents(instance.prefab));
    byInstance.set(instance.id, known);
    return known.get(id.slice(instance.id.length + 1));
  };
}

/** All that these instances override. */
export function everyOverride(ids: readonly string[]): Overridden[] {
  return [...new Set(ids.flatMap((id) => instanceOf(id)?.id ?? []))].flatMap((id) =>
    Object.keys(instanceOf(id)?.record.overrides ?? {}).map((innerId) => ({ id: `${id}/${innerId}` })),
  );
}

export function revertOverrides(overrides: readonly Overridden[]): void {
  const inherited = inheritedFinder();
  useScene.getState().scene?.document.edit("Revert to Prefab", (draft) => {
    for (const slot of overrides) revertOverride(draft, slot.id, slot, inherited(slot.id));
  });
}

export async function applyOverrides(overrides: readonly Overridden[]): Promise<void> {
  const scene = useScene.getState().scene?.document;
  const byPrefab = new Map<string, Overridden[]>();
  for (const slot of overrides.filter(({ id }) => canApplyTo(id))) {
    const { path } = catalog.find(instanceOf(slot.id)?.prefab) as LibraryEntry;
    if (!byPrefab.get(path)?.push(slot)) byPrefab.set(path, [slot]);
  }
  const prefabs = await Promise.all([...byPrefab.keys()].map((path) => openEntities(path)));
  const inherited = inheritedFinder();
  inOneStep("Apply to Prefab", () =>
    scene?.edit("", (instances) => {
      for (const prefab of prefabs) {
        prefab.edit("", (draft) => {
          for (const slot of byPrefab.get(prefab.path) ?? []) {
            applyToPrefab(instances, draft, slot.id, slot, inherited(slot.id));
          }
        });
      }
    }),
  );
}

function createPrefabFile(prefix: string, name: string, records: Records<EntityRecord>): Promise<AssetRef> {
  const safeName = name.replace(/[\\/:*?"<>|#\p{Cc}]/gu, " ").replace(/^[ .]+|[ .]+$/g, "");
  const base = unusedBase(prefix + (safeName.slice(0, 60) || "Prefab"), ["prefab"]);
  return createAsset(`${base}.prefab`, entityFormat.print({ header: {}, records }));
}

/** Saves each entity with all below it as a prefab in a folder, and leaves an instance. An instance gives a variant. */
export async function makePrefabs(ids: readonly string[], prefix: string): Promise<void> {
  const scene = useScene.getState().scene;
  if (!scene) return;
  const { document, game } = scene;
  const chosen = new Set(ids);
  const tops = ids.filter((id) => {
    for (let above = game.world.byId(id)?.parent; above; above = above.parent) if (chosen.has(above.id)) return false;
    return true;
  });
  if (!tops.every((id) => document.records.has(id))) {
    throw new FileError(document.path, "This entity is part of an instance. Unpack that first, or open its prefab.");
  }
  const made = new Map<string, AssetRef>();
  for (const id of tops) {
    const name = document.records.get(id)?.name ?? "";
    made.set(id, await createPrefabFile(prefix, name, prefabFrom(document.records, id)));
  }
  inOneStep("Make Prefab", () => {
    for (const [id, prefab] of made) {
      if (document.records.has(id))
        document.edit("", (draft) => replaceWithInstance(draft, document.records, id, prefab));
    }
  });
  if (useScene.getState().scene === scene) selectEntities(tops);
}

/** A variant is a prefab that holds one instance of another, so it follows the other except where it overrides. */
export function createVariant(base: LibraryEntry): Promise<AssetRef> {
  const name = assetName(base.path);
  const records = new Map([[newEntityId(), { name, prefab: refTo(base) }]]);
  return createPrefabFile(base.path.replace(/[^/]*$/, ""), `${name} Variant`, records);
}

export function unpack(ids: readonly string[], { completely = false } = {}): void {
  const document = useScene.getState().scene?.document;
  if (!document) return;
  const expander = new PrefabExpander(catalog);
  const contentsOf = (id: string): [string, Record<string, EntityRecord>] => {
    const prefab = document.records.get(id)?.prefab as AssetRef;
    const entities = prefabEntities(catalog, prefab);
    if (!entities)
      throw new FileError(prefab.path ?? prefab.asset, "This prefab is missing, so it cannot be unpacked.");
    // Throws on a cycle, which would never finish unpacking.
    expander.contents(prefab);
    return [id, entities];
  };
  const tops = [...new Set(ids.flatMap((id) => instanceOf(id)?.id ?? []))];
  inOneStep("Unpack Prefab", () => {
    for (let level = tops; level.length > 0; ) {
      const instances = new Map(level.map(contentsOf));
      const nested = document.edit("", (draft) => unpackInstances(draft, document.records, instances));
      level = completely ? nested : [];
    }
  });
  selectEntities(tops);
}
