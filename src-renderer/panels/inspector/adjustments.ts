import { CameraFollow } from "../../../engine/camera/follow.ts";
import { isEqual } from "../../../engine/core/equal.ts";
import { isEntityRef, type Plain } from "../../../engine/core/values.ts";
import { fitNewShapes } from "../../../engine/physics/fit.ts";
import { tidyTriple } from "../../state/placement.ts";
import { useScene } from "../../state/scene.ts";

/** Gets a component's stored values after it was added (no `before`) or edited, and returns the values to keep. */
export type Adjustment = (id: string, before: Plain | undefined, after: Plain) => Plain;

/** By the component's name. The result is part of the same undo step. */
export const ADJUSTMENTS: Readonly<Record<string, Adjustment>> = {
  collider(id, before, after) {
    const entity = useScene.getState().scene?.game.world.byId(id);
    return entity ? fitNewShapes(entity, before, after) : after;
  },
  // The camera keeps its angle and distance, and has its new target in the middle of the picture.
  cameraFollow(id, before, after) {
    if (after.offset || !isEntityRef(after.target) || isEqual(before?.target, after.target)) return after;
    const world = useScene.getState().scene?.game.world;
    const [camera, target] = [id, after.target.entity].map((each) => world?.byId(each)?.transform);
    if (!camera || !target) return after;
    const distance = target.worldPosition.subtract(camera.worldPosition).dot(camera.forward);
    const offset = camera.forward.scale(-(distance > 1 ? distance : CameraFollow.fields.offset.default[2]));
    return { ...after, offset: tidyTriple(offset.toJSON(), [0, 0, 0], 2) };
  },
};
