import { Body, Character, Collider, Joint } from "../../../engine/physics/components.ts";
import { arcadeLimitsOf } from "../../../engine/physics/limits.ts";
import { isArcade, switchToRigid } from "../../state/physics.ts";
import { useScene } from "../../state/scene.ts";
import { type Warning, type WarningRule, warnsOf } from "./warning-rules.ts";

function needsRigid(limits: readonly string[]): Warning | false {
  const message = `Arcade physics ${new Intl.ListFormat("en").format(limits)}.`;
  return limits.length > 0 && isArcade() && { message, fix: { title: "Switch to Rigid", run: switchToRigid } };
}

export const PHYSICS_WARNINGS: readonly WarningRule[] = [
  warnsOf(Collider, ({ id }) => {
    const entity = useScene.getState().scene?.game.world.byId(id);
    return entity && needsRigid(arcadeLimitsOf(entity));
  }),
  warnsOf(
    Collider,
    ({ values: { shapes } }) =>
      shapes.some(({ type, points }) => type === "polygon" && points.length < 3) && {
        message: "A polygon with fewer than three corners touches nothing.",
      },
  ),
  warnsOf(Body, ({ values: { spin } }) => spin.length() > 0 && needsRigid(["does not spin bodies"])),
  warnsOf(
    Body,
    ({ record }) =>
      record.components?.[Character.name] && { message: "The Character moves this entity, so the Body does nothing." },
  ),
  warnsOf(Joint, () => needsRigid(["has no joints"])),
];
