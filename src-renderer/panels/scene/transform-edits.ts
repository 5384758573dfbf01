// What a gizmo's drag does to transforms. Each step starts again from where the drag began, and a number that the
// drag does not affect keeps its exact value.

import { Euler, MathUtils, Matrix3, Matrix4, Quaternion, Vector3 } from "three";
import type { Entity } from "../../../engine/core/entity.ts";
import { isEqual } from "../../../engine/core/equal.ts";
import { invert, type Matrix, type Pose } from "../../../engine/core/matrix.ts";
import { TransformComponent } from "../../../engine/core/transform-component.ts";
import type { Triple } from "../../../engine/core/vector.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import type { Draft, Records } from "../../../engine/document/records.ts";
import { poseOf } from "../../../engine/scene/apply.ts";
import { tidyTriple } from "../../state/placement.ts";

/** An entity as it was when the drag began. */
export interface Subject {
  id: string;
  pose: Pose;
  /** In the world. */
  origin: Vector3;
  /** Takes a direction from the world to the parent's space. */
  toParent: Matrix3;
}

export type Move = (subject: Subject) => Partial<Pose>;

const axesOf = (matrix: Matrix): Matrix3 => new Matrix3().fromArray(matrix);

export function subjectsOf(entities: readonly Entity[], records: Pick<Records<EntityRecord>, "get">): Subject[] {
  return entities.map(
    ({
      id,
      slot,
      game: {
        world: { transforms },
      },
    }) => ({
      id,
      pose: poseOf(records.get(id)?.components?.transform),
      origin: new Vector3().fromArray(transforms.worldMatrix(slot), 9),
      toParent: axesOf(invert(transforms.worldMatrix(transforms.parentOf(slot)))),
    }),
  );
}

/** `records` has prefabs expanded. */
export function applyMove(
  draft: Draft<EntityRecord>,
  records: Pick<Records<EntityRecord>, "get">,
  subjects: readonly Subject[],
  move: Move,
): void {
  for (const subject of subjects) {
    const now = poseOf(records.get(subject.id)?.components?.transform);
    for (const [name, value] of Object.entries(move(subject)) as [keyof Pose, Triple][]) {
      const tidied = tidyTriple(value, subject.pose[name]);
      if (!isEqual(tidied, now[name])) setField(draft, subject.id, TransformComponent, name, tidied);
    }
  }
}

export function translate(by: Vector3): Move {
  return ({ pose, toParent }) => ({
    position: by
      .clone()
      .applyMatrix3(toParent)
      .add(new Vector3(...pose.position))
      .toArray(),
  });
}

/** Of all the angles that give a turn, those closest to `near`. So 90° and then 10° more about x reads 100°. */
function anglesOf(turn: Quaternion, near: Triple): Triple {
  const { x, y, z } = new Vector3()
    .setFromEuler(new Euler().setFromQuaternion(turn, "YXZ"))
    .multiplyScalar(MathUtils.RAD2DEG);
  const [first, second] = [
    [x, y, z],
    [180 - x, y + 180, z + 180],
  ].map((angles) => new Vector3(...angles.map((angle, at) => angle + 360 * Math.round((near[at] - angle) / 360))));
  const wanted = new Vector3(...near);
  return (first.distanceTo(wanted) <= second.distanceTo(wanted) ? first : second).toArray();
}

/** About a line through `pivot`, or without one through each entity's own origin. */
export function rotate(axis: Vector3, degrees: number, pivot?: Vector3): Move {
  const radians = degrees * MathUtils.DEG2RAD;
  return (subject) => {
    const { pose, toParent, origin } = subject;
    // A mirror reverses the sense of a turn.
    const localAxis = axis.clone().applyMatrix3(toParent).normalize().multiplyScalar(Math.sign(toParent.determinant()));
    const start = new Euler().setFromVector3(new Vector3(...pose.rotation).multiplyScalar(MathUtils.DEG2RAD), "YXZ");
    const turn = new Quaternion().setFromAxisAngle(localAxis, radians).multiply(new Quaternion().setFromEuler(start));
    const expected = localAxis.multiplyScalar(degrees).add(new Vector3(...pose.rotation));
    const arm = origin.clone().sub(pivot ?? origin);
    return {
      rotation: anglesOf(turn, expected.toArray()),
      ...translate(arm.clone().applyAxisAngle(axis, radians).sub(arm))(subject),
    };
  };
}

/** Scales each along its own axes, and spreads them from `pivot` along the axes that `turn` gives. */
export function scale(factors: Vector3, turn: Quaternion, pivot?: Vector3): Move {
  const frame = new Matrix4().makeRotationFromQuaternion(turn);
  const stretch = frame.clone().scale(factors).multiply(frame.transpose());
  return (subject) => {
    const arm = subject.origin.clone().sub(pivot ?? subject.origin);
    return {
      scale: new Vector3(...subject.pose.scale).multiply(factors).toArray(),
      ...translate(arm.clone().applyMatrix4(stretch).sub(arm))(subject),
    };
  };
}
