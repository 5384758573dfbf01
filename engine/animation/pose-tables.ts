// What a skinned or morphed mesh holds beside its vertices, and the same sums as `<diorama/skinning>` on the processor.

import { MATRIX_SIZE, type Matrix, multiply } from "../core/matrix.ts";
import type { MeshArrays } from "../render/mesh-format.ts";

export interface PoseTables {
  /** For each bone, the matrix from the mesh's space to the bone's. */
  inverseBinds?: Float32Array;
  /** For each bone, a sphere in its own space around the vertices that it moves. The radius is -1 if there are none. */
  boneSpheres?: Float32Array;
  /** For each morph, for each vertex, `MORPH_STRIDE` numbers: the changes of position and of normal, each padded. */
  morphDeltas?: Float32Array;
  /** For each morph, the furthest that it moves a vertex. */
  morphReach?: Float32Array;
}

export const MORPH_STRIDE = 8;
/** What `weights` and `weights1` add up to. */
export const FULL_WEIGHT = 65535;

/** The world position of each vertex, given the world matrices of the mesh's entity and its bones. */
export function posedPositions(
  { attributes, tables = {} }: MeshArrays,
  world: Matrix,
  bones: readonly Matrix[],
  morphWeights: readonly number[],
): Float64Array {
  const { inverseBinds, morphDeltas } = tables as PoseTables;
  const local = Float64Array.from(attributes.position.array);
  const count = local.length / 3;
  for (const [morph, weight] of morphWeights.entries()) {
    for (let vertex = 0; morphDeltas && weight !== 0 && vertex < count; vertex++) {
      const at = (morph * count + vertex) * MORPH_STRIDE;
      for (let axis = 0; axis < 3; axis++) local[vertex * 3 + axis] += morphDeltas[at + axis] * weight;
    }
  }
  const posed = new Float64Array(local.length);
  const add = (vertex: number, m: Matrix, weight: number): void => {
    const at = vertex * 3;
    for (let row = 0; row < 3; row++) {
      posed[at + row] +=
        (m[row] * local[at] + m[row + 3] * local[at + 1] + m[row + 6] * local[at + 2] + m[row + 9]) * weight;
    }
  };
  if (!inverseBinds || bones.length === 0) {
    for (let vertex = 0; vertex < count; vertex++) add(vertex, world, 1);
    return posed;
  }
  const palette = bones.map((bone, at) =>
    multiply(bone, Float64Array.from(inverseBinds.subarray(at * MATRIX_SIZE, (at + 1) * MATRIX_SIZE))),
  );
  for (const set of ["", "1"]) {
    const joints = attributes[`joints${set}`]?.array ?? [];
    for (let at = 0; at < joints.length; at++) {
      add(at >> 2, palette[joints[at]], attributes[`weights${set}`].array[at] / FULL_WEIGHT);
    }
  }
  return posed;
}
