// Makes a primitive ready to draw: one index for all attributes, with normals and tangents.

import { MeshoptEncoder, MeshoptSimplifier, MeshoptTangents } from "meshoptimizer";
import { RADIANS_PER_DEGREE } from "../../../../engine/core/trig.ts";
import { damaged } from "./limits.ts";
import type { ModelSettings } from "./settings.ts";
import { type SourcePrimitive, type Stream, type Streams, streamOf } from "./source.ts";

export interface Primitive {
  mode?: SourcePrimitive["mode"];
  vertices: Streams;
  index: Uint32Array;
}

export const meshToolsReady = (): Promise<unknown> =>
  Promise.all([MeshoptEncoder.ready, MeshoptSimplifier.ready, MeshoptTangents.ready]);

export function gather({ array, size }: Stream, from: ArrayLike<number>): Stream {
  const gathered = new Float32Array(from.length * size);
  for (let at = 0; at < from.length; at++) {
    for (let part = 0; part < size; part++) gathered[at * size + part] = array[from[at] * size + part];
  }
  return { array: gathered, size };
}

function gatherAll(streams: Streams, from: ArrayLike<number>): Streams {
  return Object.fromEntries(Object.entries(streams).map(([name, stream]) => [name, gather(stream, from)]));
}

/** Moves `corners` into the vertices. A vertex is split where its corners differ, and dropped if it has none. */
function absorb({ mode, vertices, index }: Primitive, corners: Streams): Primitive {
  const streams = Object.values(corners);
  const agree = (a: number, b: number): boolean => {
    for (const { array, size } of streams) {
      for (let part = 0; part < size; part++) if (array[a * size + part] !== array[b * size + part]) return false;
    }
    return true;
  };
  // Many small primitives may share one long list of vertices, so a table over all of it would be too slow.
  const count = vertices.position.array.length / 3;
  const latest: Record<number, number> = count > index.length * 4 ? {} : new Uint32Array(count);
  const [earlier, cornerOf, vertexOf, merged] = Array.from({ length: 4 }, () => new Uint32Array(index.length));
  let made = 0;
  for (let corner = 0; corner < index.length; corner++) {
    const vertex = index[corner];
    // These links count from 1. A hub of countless different corners is searched only a little way.
    let link = latest[vertex] ?? 0;
    for (let tries = 0; link && !agree(cornerOf[link - 1], corner); tries++) link = tries < 32 ? earlier[link - 1] : 0;
    if (!link) {
      earlier[made] = latest[vertex] ?? 0;
      cornerOf[made] = corner;
      vertexOf[made] = vertex;
      link = ++made;
      latest[vertex] = link;
    }
    merged[corner] = link - 1;
  }
  const split = {
    ...gatherAll(vertices, vertexOf.subarray(0, made)),
    ...gatherAll(corners, cornerOf.subarray(0, made)),
  };
  return { mode, vertices: split, index: merged };
}

function indexed({ mode, vertices, index, corners = {} }: SourcePrimitive): Primitive {
  const { position, ...others } = vertices;
  const count = position.array.length / 3;
  for (const [name, { array, size }] of Object.entries(others)) {
    if (array.length < count * size) throw damaged(`a mesh has fewer ${name} values than vertices`);
  }
  const whole = (list: Uint32Array): Uint32Array =>
    list.subarray(0, list.length - (list.length % (mode === "points" ? 1 : mode === "lines" ? 2 : 3)));
  if (index?.some((vertex) => vertex >= count)) throw damaged("a face uses a vertex that does not exist");
  const result = index
    ? absorb({ mode, vertices, index: whole(index) }, corners)
    : absorb(
        { mode, vertices: { position }, index: whole(MeshoptSimplifier.generatePositionRemap(position.array, 3)) },
        others,
      );
  if (!result.vertices.position.array.every(Number.isFinite)) throw damaged("a vertex's position is not a number");
  return result;
}

/** Whether all could be made unit length. Some programs write zeros for normals that they do not know. */
function normalize({ array, size }: Stream): boolean {
  let isSound = true;
  for (let at = 0; at < array.length; at += size) {
    const length = Math.sqrt(array[at] ** 2 + array[at + 1] ** 2 + array[at + 2] ** 2);
    if (length > 0) for (let axis = 0; axis < 3; axis++) array[at + axis] /= length;
    else isSound = false;
  }
  return isSound;
}

function withNormals(primitive: Primitive, angle: number, replace: boolean): Primitive {
  const { vertices, index } = primitive;
  const given = replace ? undefined : vertices.normal;
  if (given && normalize(given)) return primitive;
  const normals = MeshoptTangents.generateNormals(index, vertices.position.array, 3, angle);
  for (let corner = 0; given && corner < index.length; corner++) {
    const normal = given.array.subarray(index[corner] * 3, index[corner] * 3 + 3);
    if (normal[0] || normal[1] || normal[2]) normals.set(normal, corner * 3);
  }
  const kept = Object.entries(vertices).filter(([name]) => !/^(normal|tangent|morphNormal)/.test(name));
  return absorb({ ...primitive, vertices: Object.fromEntries(kept) }, { normal: streamOf(normals, 3) });
}

/** A morph with no normals of its own turns them as it turns the surface. */
function addMorphNormals({ vertices, index }: Primitive, angle: number): void {
  const { array: positions } = vertices.position;
  let before: Float32Array | undefined;
  for (const [name, { array }] of Object.entries(vertices)) {
    const normalName = name.replace("morphPosition", "morphNormal");
    if (vertices[normalName]) continue;
    before ??= MeshoptTangents.generateNormals(index, positions, 3, angle);
    const moved = positions.map((value, at) => value + array[at]);
    const after = MeshoptTangents.generateNormals(index, moved, 3, angle);
    const change = new Float32Array(positions.length);
    for (let at = 0; at < after.length; at++) change[index[Math.floor(at / 3)] * 3 + (at % 3)] = after[at] - before[at];
    vertices[normalName] = streamOf(change, 3);
  }
}

/** `bumpUv` names the UV set that tangents follow. `keepsOrder` is for surfaces that blend, where order shows. */
export function finishPrimitive(
  source: SourcePrimitive,
  settings: ModelSettings,
  bumpUv: string,
  keepsOrder: boolean,
): Primitive {
  let primitive = indexed(source);
  if (primitive.mode || primitive.index.length === 0) return primitive;
  const isFlat = settings.normals === "flat" || (settings.normals === "file" && source.isFaceted);
  const angle = isFlat ? 0 : settings.smoothingAngle * RADIANS_PER_DEGREE;
  primitive = withNormals(primitive, angle, settings.normals !== "file");
  addMorphNormals(primitive, isFlat ? 0 : Math.PI);
  const { position, normal, tangent, [bumpUv]: uv } = primitive.vertices;
  if (uv && !tangent) {
    const made = MeshoptTangents.generateTangents(primitive.index, position.array, 3, normal.array, 3, uv.array, 2, [
      "Compatible",
    ]);
    primitive = absorb(primitive, { tangent: streamOf(made, 4) });
  }
  if (!settings.optimize || keepsOrder) return primitive;
  const [places, count] = MeshoptEncoder.reorderMesh(primitive.index, true, false);
  const from = new Uint32Array(count);
  for (let vertex = 0; vertex < places.length; vertex++) from[places[vertex]] = vertex;
  return { ...primitive, vertices: gatherAll(primitive.vertices, from) };
}
