import type { AssetRef } from "../../engine/core/assets.ts";
import type { Triple } from "../../engine/core/vector.ts";
import { appendEntity } from "../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import type { Draft } from "../../engine/document/records.ts";
import { assetName, catalog } from "./assets.ts";
import { useScene } from "./scene.ts";
import { selectEntities } from "./selection.ts";

/** Edits the open scene, if there is one. */
export function editScene(label: string, edit: (draft: Draft<EntityRecord>) => void): void {
  useScene.getState().scene?.document.edit(label, edit);
}

/** Adds an entity to the open scene and selects it. */
export function createEntity(record: EntityRecord): void {
  const { scene } = useScene.getState();
  if (!scene) return;
  selectEntities([scene.document.edit(`Add ${record.name}`, (draft) => appendEntity(draft, scene.records, record))]);
}

/** Places a model or prefab as an instance. */
export function placeAsset(prefab: AssetRef, position: Triple = [0, 0, 0], parent?: string): void {
  const entry = catalog.find(prefab);
  if (entry?.kind !== "model" && entry?.kind !== "prefab") return;
  createEntity({ name: assetName(entry.path), parent, prefab, components: { transform: { position } } });
}
