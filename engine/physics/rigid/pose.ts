import type { Rotation } from "@dimforge/rapier3d-deterministic-compat";
import {
  identity,
  invert,
  type Matrix,
  multiply,
  quaternionOf,
  setQuaternionAxes,
  unscaled,
} from "../../core/matrix.ts";
import { type Quad, Vec3 } from "../../core/vector.ts";
import type { Actor } from "../actor.ts";
import { splitAxes } from "../form.ts";

const bodyAxes = identity();
const bodyScale = new Vec3();

/** The rotation of an actor's body. It is valid until the next call. */
export function axesOf({ basis }: Actor): Matrix {
  splitAxes(basis, bodyAxes, bodyScale);
  return bodyAxes;
}

/** The inverse of a rotation. */
export function transposed(m: Matrix): Matrix {
  return Float64Array.of(m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8], 0, 0, 0);
}

/** Turns an actor's entity so that its body has this rotation, and leaves its scale as it is. */
export function turnTo(actor: Actor, { x, y, z, w }: Rotation): void {
  const { transform, parent } = actor.entity;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  const rotation: Quad = [x / length, y / length, z / length, w / length];
  if (!parent && transform.scale.y > 0 && transform.scale.z > 0) {
    transform.quaternion = rotation;
    return;
  }
  const scale = transform.scale.toJSON();
  const axes = identity();
  setQuaternionAxes(axes, rotation, 0);
  const world = multiply(multiply(axes, transposed(axesOf(actor))), actor.basis);
  const local = parent ? multiply(invert(parent.transform.worldMatrix), world) : world;
  transform.quaternion = quaternionOf(unscaled(local.map((value, at) => value / (scale[Math.floor(at / 3)] || 1))));
}
