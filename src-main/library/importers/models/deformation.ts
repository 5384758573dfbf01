// The attributes and tables by which a mesh follows its bones and morphs.

import { FULL_WEIGHT, MORPH_STRIDE, type PoseTables } from "../../../../engine/animation/pose-tables.ts";
import { MATRIX_SIZE } from "../../../../engine/core/matrix.ts";
import type { MeshArrays } from "../../../../engine/render/mesh-format.ts";
import { damaged, refuseBeyond } from "./limits.ts";
import type { Primitive } from "./primitive.ts";
import type { SourceSkin } from "./source.ts";

const MAX_INFLUENCES = 8;

/** Each vertex's strongest bones, with weights that add up exactly. A vertex with none follows the first bone. */
export function skinAttributes(
  primitives: readonly Primitive[],
  count: number,
  bones: number,
): MeshArrays["attributes"] {
  const Joints = bones > 256 ? Uint16Array : Uint8Array;
  const joints = [new Joints(count * 4), new Joints(count * 4)];
  const weights = [new Uint16Array(count * 4), new Uint16Array(count * 4)];
  let vertex = 0;
  for (const { vertices } of primitives) {
    const size = vertices.joints && vertices.weights ? vertices.weights.size : 0;
    for (let own = 0; own < vertices.position.array.length / 3; own++, vertex++) {
      const used: number[] = [];
      const given = vertices.weights?.array;
      for (let at = own * size; at < (own + 1) * size; at++) if (given[at] > 0) used.push(at);
      const kept = used.sort((a, b) => given[b] - given[a]).slice(0, MAX_INFLUENCES);
      const total = kept.reduce((sum, at) => sum + given[at], 0);
      let spare = FULL_WEIGHT;
      for (const [rank, at] of kept.entries()) {
        if (!(vertices.joints.array[at] < bones)) throw damaged("a vertex follows a bone that does not exist");
        const weight = Math.round((given[at] / total) * FULL_WEIGHT);
        joints[rank >> 2][vertex * 4 + (rank & 3)] = vertices.joints.array[at];
        weights[rank >> 2][vertex * 4 + (rank & 3)] = weight;
        spare -= weight;
      }
      weights[0][vertex * 4] += spare;
    }
  }
  const first = { joints: { array: joints[0], size: 4 }, weights: { array: weights[0], size: 4 } };
  if (!weights[1].some(Boolean)) return first;
  return { ...first, joints1: { array: joints[1], size: 4 }, weights1: { array: weights[1], size: 4 } };
}

export function skinTables(
  { inverseBinds: given }: SourceSkin,
  attributes: MeshArrays["attributes"],
  scale: number,
): PoseTables {
  refuseBeyond("bones in one skin", given.length);
  const inverseBinds = Float32Array.from({ length: given.length * MATRIX_SIZE }, (_, at) => {
    const column = Math.floor(at / 3) % 4;
    return given[Math.floor(at / MATRIX_SIZE)][column * 4 + (at % 3)] * (column === 3 ? scale : 1);
  });
  const positions = attributes.position.array;
  const point = [0, 0, 0];
  const forEachInfluence = (visit: (bone: number) => void): void => {
    for (const set of ["", "1"]) {
      const weights = attributes[`weights${set}`]?.array ?? [];
      const joints = attributes[`joints${set}`]?.array;
      for (let at = 0; at < weights.length; at++) {
        if (weights[at] === 0) continue;
        const from = (at >> 2) * 3;
        for (let axis = 0, m = joints[at] * MATRIX_SIZE; axis < 3; axis++, m++) {
          point[axis] = inverseBinds[m + 9];
          for (let part = 0; part < 3; part++) point[axis] += inverseBinds[m + part * 3] * positions[from + part];
        }
        visit(joints[at]);
      }
    }
  };
  const low = new Float64Array(given.length * 3).fill(Infinity);
  const high = new Float64Array(given.length * 3).fill(-Infinity);
  forEachInfluence((bone) => {
    for (let axis = 0; axis < 3; axis++) {
      low[bone * 3 + axis] = Math.min(low[bone * 3 + axis], point[axis]);
      high[bone * 3 + axis] = Math.max(high[bone * 3 + axis], point[axis]);
    }
  });
  const boneSpheres = new Float32Array(given.length * 4).fill(-1);
  forEachInfluence((bone) => {
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      boneSpheres[bone * 4 + axis] = (low[bone * 3 + axis] + high[bone * 3 + axis]) / 2;
      square += (point[axis] - boneSpheres[bone * 4 + axis]) ** 2;
    }
    boneSpheres[bone * 4 + 3] = Math.max(boneSpheres[bone * 4 + 3], Math.sqrt(square));
  });
  return { inverseBinds, boneSpheres };
}

export function morphTables(
  primitives: readonly Primitive[],
  count: number,
  morphs: number,
  scale: number,
): PoseTables {
  const morphDeltas = new Float32Array(morphs * count * MORPH_STRIDE);
  const morphReach = new Float32Array(morphs);
  let at = 0;
  for (let morph = 0; morph < morphs; morph++) {
    for (const { vertices } of primitives) {
      const positions = vertices[`morphPosition ${morph}`]?.array;
      const normals = vertices[`morphNormal ${morph}`]?.array;
      for (let from = 0; from < vertices.position.array.length; from += 3, at += MORPH_STRIDE) {
        for (let axis = 0; axis < 3; axis++) {
          morphDeltas[at + axis] = (positions?.[from + axis] || 0) * scale;
          morphDeltas[at + 4 + axis] = normals?.[from + axis] || 0;
        }
        const reach = Math.sqrt(morphDeltas[at] ** 2 + morphDeltas[at + 1] ** 2 + morphDeltas[at + 2] ** 2);
        morphReach[morph] = Math.max(morphReach[morph], reach);
      }
    }
  }
  return { morphDeltas, morphReach };
}
