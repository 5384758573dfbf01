import { compose, decompose, determinant, invert, type Matrix, multiply, type Pose } from "../../engine/core/matrix.ts";
import { type Triple, Vec3 } from "../../engine/core/vector.ts";

const DECIMALS = 4;

/** Rounds away the noise of a calculation. A part that has not really changed from `before` stays exactly that. */
export function tidyTriple(value: Triple, before: Triple, decimals = DECIMALS): Triple {
  const tidy = (part: number, at: number): number =>
    Math.abs(part - before[at]) > 10 ** -(decimals + 1) ? Number(part.toFixed(decimals)) + 0 : before[at];
  return [tidy(value[0], 0), tidy(value[1], 1), tidy(value[2], 2)];
}

/**
 * The pose that keeps an entity where it is when its parent's world matrix goes from `from` to `to`. The position
 * holds unless `to` is flattened. A turn under an uneven scale would need shear, which a pose cannot hold.
 */
export function poseUnder(pose: Pose, from: Matrix, to: Matrix): Pose {
  const change = multiply(inverseOf(to), from);
  // Without its own scale, which may be zero or mirrored, and is put back as it was.
  const unscaled = multiply(change, compose({ ...pose, scale: [1, 1, 1] }));
  const { position, rotation, scale: stretch } = decompose(unscaled);
  // What a flattened parent took from its size comes back, since a scale of 0 could never be mended.
  const scale = stretch.map((factor) => factor || 1);
  const keepsTurn = determinant(unscaled) === 0 || [0, 4, 8].every((at) => change[at] > 0 && isAlongAxis(change, at));
  return {
    position: tidyTriple(position, pose.position, 6),
    rotation: keepsTurn ? pose.rotation : tidyTriple(rotation, pose.rotation, 6),
    scale: tidyTriple([scale[0] * pose.scale[0], scale[1] * pose.scale[1], scale[2] * pose.scale[2]], pose.scale, 6),
  };
}

/** Whether the matrix only stretches the axis whose diagonal is at `at`. */
function isAlongAxis(matrix: Matrix, at: number): boolean {
  const column = at - (at % 3);
  return Math.abs(Math.hypot(matrix[column], matrix[column + 1], matrix[column + 2]) - matrix[at]) < 1e-14;
}

/** A flattened axis counts as having length 1, so that the other axes still keep their part of the position. */
function inverseOf(matrix: Matrix): Matrix {
  const filled = matrix.slice();
  const flat = [0, 3, 6].filter((at) => Math.hypot(matrix[at], matrix[at + 1], matrix[at + 2]) === 0);
  if (flat.length === 1) {
    const [a, b] = [(flat[0] + 3) % 9, (flat[0] + 6) % 9];
    const normal = new Vec3(matrix[a], matrix[a + 1], matrix[a + 2]).cross(
      new Vec3(matrix[b], matrix[b + 1], matrix[b + 2]),
    );
    filled.set(normal.normalize().toJSON(), flat[0]);
  }
  return invert(filled);
}
