import type { AssetRef } from "../../engine/core/assets.ts";
import type { Stop } from "../../engine/core/signal.ts";
import { editEntity } from "../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import type { Draft } from "../../engine/document/records.ts";
import { notify } from "./messages.ts";
import { useScene } from "./scene.ts";
import { type SceneTree, treeOf } from "./scene-tree.ts";
import { selectEntities } from "./selection.ts";
import { insertEntity, moveEntities, type Place } from "./tree-edits.ts";

interface Diversion {
  /** What shows in place of the scene's record, if anything does. */
  record(id: string): EntityRecord | undefined;
  edit: typeof editScene;
}

let diversion: Diversion | undefined;

/** Takes over `editScene` until stopped, as the timeline does to turn edits into keys. */
export function divertEdits(wanted: Diversion): Stop {
  diversion = wanted;
  return () => {
    if (diversion === wanted) diversion = undefined;
  };
}

/** The open scene's records as the user sees them, which is where an edit starts from. */
export const shownRecords = {
  get: (id: string): EntityRecord | undefined => diversion?.record(id) ?? useScene.getState().scene?.records.get(id),
};

/** Edits the open scene, if there is one. `edit` may be run twice, and must change nothing but the draft. */
export function editScene(label: string, edit: (draft: Draft<EntityRecord>) => void): void {
  (diversion ?? useScene.getState().scene?.document)?.edit(label, edit);
}

/** Like `editScene`, and selects the ids that `edit` returns, if it returns any. */
export function editTree(label: string, edit: (draft: Draft<EntityRecord>, tree: SceneTree) => unknown): void {
  const { scene } = useScene.getState();
  const ids = scene?.document.edit(label, (draft) => edit(draft, treeOf(scene)));
  if (Array.isArray(ids)) selectEntities(ids);
}

/** The topmost of these that the scene itself holds. It tells the user of any that belong to a prefab. */
export function ownTopsOf(tree: SceneTree, ids: readonly string[]): string[] {
  const tops = tree.topsOf(ids);
  const part = tops.find((id) => !tree.isOwn(id));
  if (part !== undefined) {
    const name = tree.scene.records.get(part)?.name ?? part;
    notify(`"${name}" is part of an instance. Disable it, edit the prefab, or unpack the instance.`, "warning");
  }
  return tops.filter((id) => tree.isOwn(id));
}

let newParent: string | undefined;

/** Runs a command so that the entities it creates go under `parent`. */
export async function creatingUnder(parent: string, run: () => unknown): Promise<void> {
  newParent = parent;
  try {
    await run();
  } finally {
    newParent = undefined;
  }
}

/** Adds an entity to the open scene and selects it. */
export function createEntity(record: EntityRecord): void {
  editTree(`Add ${record.name}`, (draft, tree) => [
    insertEntity(draft, tree, record, { parent: newParent ?? record.parent }),
  ]);
}

export function moveInTree(ids: readonly string[], place: Place): void {
  editTree("Move in Hierarchy", (draft, tree) => moveEntities(draft, tree, ownTopsOf(tree, ids), place));
}

export function renameEntity(id: string, name: string): void {
  editScene("Rename", (draft) => editEntity(draft, id, (target) => Object.assign(target, { name })));
}

/** Disables them all, or enables them if all are disabled. */
export function toggleEnabled(ids: readonly string[]): void {
  const enabled = ids.every((id) => useScene.getState().scene?.records.get(id)?.enabled === false);
  editScene(enabled ? "Enable" : "Disable", (draft) => {
    for (const id of ids) {
      editEntity(draft, id, (target, isOverride) => {
        if (enabled && !isOverride) delete target.enabled;
        else target.enabled = enabled;
      });
    }
  });
}

/** Gives an asset that is being made to `assign`, unless another scene has been opened by then. Its ids may be the same. */
export async function assignOnceMade(making: Promise<AssetRef>, assign: (ref: AssetRef) => void): Promise<void> {
  const before = useScene.getState().scene?.document;
  const ref = await making;
  if (useScene.getState().scene?.document === before) assign(ref);
  else notify("The new file was not assigned: another scene was opened before it was ready.", "warning");
}
