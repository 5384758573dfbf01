import type { Plain } from "../../../engine/core/values.ts";
import { fitNewShapes } from "../../../engine/physics/fit.ts";
import { useScene } from "../../state/scene.ts";

/** Gets a component's stored values after it was added (no `before`) or edited, and returns the values to keep. */
export type Adjustment = (id: string, before: Plain | undefined, after: Plain) => Plain;

/** By the component's name. The result is part of the same undo step. */
export const ADJUSTMENTS: Readonly<Record<string, Adjustment>> = {
  collider(id, before, after) {
    const entity = useScene.getState().scene?.game.world.byId(id);
    return entity ? fitNewShapes(entity, before, after) : after;
  },
};
