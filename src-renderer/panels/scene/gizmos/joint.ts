import { Joint } from "../../../../engine/physics/components.ts";
import { toVector } from "../pen.ts";
import { defineGizmo } from "./gizmo.ts";

const DOT = 0.06;
const HALF_AXIS = 0.5;

export const jointGizmo = defineGizmo(Joint, {
  color: () => "#ff9d5c",
  draw(pen, { type, other, anchor, otherAnchor, axis }, entity) {
    pen.handle({ label: "Anchor", at: anchor, drag: (to) => ({ anchor: to.toArray() }) });
    const direction = toVector(axis).transformDirection(pen.matrix).multiplyScalar(HALF_AXIS);
    const pivot = toVector(entity.transform.toWorld(anchor));
    pen.useWorld();
    pen.sphere(pivot, DOT);
    if (type === "hinge" || type === "slider") pen.line([pivot.clone().sub(direction), pivot.clone().add(direction)]);
    if (type === "spring" || type === "rope") pen.line([pivot, other?.transform.toWorld(otherAnchor) ?? otherAnchor]);
    else if (other) pen.line([pivot, other.transform.worldPosition]);
  },
});
