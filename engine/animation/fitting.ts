// Fits a clip to a skeleton that is larger than its own, or that its file stands up in another way.

import type { Entity } from "../core/entity.ts";
import { axisOf, invert, multiply } from "../core/matrix.ts";
import { type Quad, Vec3 } from "../core/vector.ts";
import { normalizeQuaternion } from "./sample.ts";

/** The cosine of 60°. Files differ by right angles, so anything less is a pose. */
const SAME_WAY_UP = 0.5;

/**
 * The turn from the space that a clip's top bone was keyed in to the space of `bone`, judged by which way is up in
 * each. Blender, for one, lays a Mixamo skeleton on its back under a node that stands it up again.
 */
export function tiltFor(bone: Entity, [x, y, z]: readonly number[]): Quad | undefined {
  const model = bone.game.world.byId(bone.id.slice(0, bone.id.lastIndexOf("/")));
  if (!model || !bone.parent) return undefined;
  const theirs = new Vec3(x, y, z);
  const own = axisOf(multiply(invert(bone.parent.transform.worldMatrix), model.transform.worldMatrix), 1).normalize();
  const cosine = own.dot(theirs);
  if (cosine > SAME_WAY_UP) return undefined;
  const turn = Float64Array.from(cosine < -0.99 ? [1, 0, 0, 0] : [...theirs.cross(own).toJSON(), 1 + cosine]);
  normalizeQuaternion(turn, 0);
  return [turn[0], turn[1], turn[2], turn[3]];
}

export function turnQuaternion([a, b, c, d]: Quad, value: Float64Array): void {
  const [x, y, z, w] = value;
  value[0] = d * x + a * w + b * z - c * y;
  value[1] = d * y + b * w + c * x - a * z;
  value[2] = d * z + c * w + a * y - b * x;
  value[3] = d * w - a * x - b * y - c * z;
}

export function turnVector([a, b, c, d]: Quad, value: Float64Array): void {
  const [x, y, z] = value;
  const [u, v, w] = [2 * (b * z - c * y), 2 * (c * x - a * z), 2 * (a * y - b * x)];
  value[0] = x + d * u + b * w - c * v;
  value[1] = y + d * v + c * u - a * w;
  value[2] = z + d * w + a * v - b * u;
}
