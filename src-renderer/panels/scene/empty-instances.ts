import type { Entity } from "../../../engine/core/entity.ts";
import { catalog, fileName, isWaiting } from "../../state/assets.ts";
import type { OpenScene } from "../../state/scene.ts";

/** An instance with nothing to show, because its model or prefab is missing, broken or still to be imported. */
export interface EmptyInstance {
  entity: Entity;
  label: string;
  color: string;
}

/** The colour of a missing mesh. */
const MISSING_COLOR = "#ff4dff";
const WAITING_COLOR = "#9aa2b2";

export function emptyInstancesIn(scene: OpenScene): EmptyInstance[] {
  const found: EmptyInstance[] = [];
  for (const id of scene.instances) {
    const ref = scene.records.get(id)?.prefab;
    const entry = catalog.find(ref);
    const entity = !entry?.data && scene.game.world.byId(id);
    if (!ref || !entity) continue;
    const state = entry ? "could not be imported" : isWaiting(ref) ? "is being imported" : "is missing";
    const label = `${entity.name || "Instance"}: ${fileName(entry?.path ?? ref.path ?? ref.asset)} ${state}`;
    found.push({ entity, label, color: isWaiting(ref) ? WAITING_COLOR : MISSING_COLOR });
  }
  return found;
}
