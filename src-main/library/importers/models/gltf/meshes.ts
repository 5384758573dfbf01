import { type Accessor, MathUtils, type Mesh, type Primitive } from "@gltf-transform/core";
import { type SourceMesh, type SourcePrimitive, type Stream, type Streams, streamOf } from "../source.ts";

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP] = [0, 1, 2, 3, 4, 5];

const ATTRIBUTES = [
  ["position", "POSITION", 3],
  ["normal", "NORMAL", 3],
  ["tangent", "TANGENT", 4],
  ["uv", "TEXCOORD_0", 2],
  ["uv1", "TEXCOORD_1", 2],
  ["color", "COLOR_0", 4],
] as const;

/** A copy, with quantized values undone. */
export function floatsOf(accessor: Accessor | null): Float32Array {
  const floats = new Float32Array(accessor?.getArray() ?? []);
  if (!accessor?.getNormalized()) return floats;
  const type = accessor.getComponentType();
  return floats.map((value) => MathUtils.decodeNormalizedInt(value, type));
}

/** Lays accessors side by side in elements of `size`, and fills what is left with ones. */
function interleave(accessors: readonly Accessor[], size: number): Stream {
  if (accessors[0].getElementSize() === size) return streamOf(floatsOf(accessors[0]), size);
  const array = new Float32Array(accessors[0].getCount() * size).fill(1);
  for (const [order, accessor] of accessors.entries()) {
    const [floats, own] = [floatsOf(accessor), accessor.getElementSize()];
    for (let at = 0; at < floats.length; at++)
      array[Math.floor(at / own) * size + order * own + (at % own)] = floats[at];
  }
  return { array, size };
}

/** Strips, loops and fans as plain lists. */
function listed(mode: number, index: Uint32Array): Uint32Array {
  if (mode === POINTS || mode === LINES || mode === TRIANGLES) return index;
  const list: number[] = [];
  if (mode === LINE_LOOP || mode === LINE_STRIP) {
    for (let at = 0; at < index.length - (mode === LINE_STRIP ? 1 : 0); at++)
      list.push(index[at], index[(at + 1) % index.length]);
  } else {
    for (let at = 0; at < index.length - 2; at++) {
      if (mode === TRIANGLE_STRIP) list.push(index[at], index[at + 1 + (at % 2)], index[at + 2 - (at % 2)]);
      else list.push(index[0], index[at + 1], index[at + 2]);
    }
  }
  return Uint32Array.from(list);
}

function readPrimitive(primitive: Primitive): SourcePrimitive {
  const vertices: Streams = {};
  for (const [name, semantic, size] of ATTRIBUTES) {
    const accessor = primitive.getAttribute(semantic);
    if (accessor) vertices[name] = interleave([accessor], size);
  }
  for (const uv of [vertices.uv, vertices.uv1]) {
    for (let at = 1; uv && at < uv.array.length; at += 2) uv.array[at] = 1 - uv.array[at];
  }
  for (const name of ["joints", "weights"]) {
    const sets = [0, 1, 2, 3].flatMap((set) => primitive.getAttribute(`${name.toUpperCase()}_${set}`) ?? []);
    if (sets.length > 0) vertices[name] = interleave(sets, sets.length * 4);
  }
  const { length } = vertices.position.array;
  for (const [at, target] of primitive.listTargets().entries()) {
    const [position, normal] = [target.getAttribute("POSITION"), target.getAttribute("NORMAL")];
    if (position) vertices[`morphPosition ${at}`] = interleave([position], 3);
    if (vertices.normal)
      vertices[`morphNormal ${at}`] = normal ? interleave([normal], 3) : streamOf(new Float32Array(length), 3);
  }
  const mode = primitive.getMode();
  const given = primitive.getIndices()?.getArray();
  const index =
    given || mode !== TRIANGLES
      ? listed(mode, given ? new Uint32Array(given) : new Uint32Array(length / 3).map((_, at) => at))
      : undefined;
  return {
    mode: mode === POINTS ? "points" : mode < TRIANGLES ? "lines" : undefined,
    vertices,
    index,
    isFaceted: !vertices.normal,
  };
}

export function drawnPrimitives(mesh: Mesh): Primitive[] {
  return mesh.listPrimitives().filter((primitive) => primitive.getAttribute("POSITION"));
}

export function readMesh(mesh: Mesh): SourceMesh | undefined {
  const primitives = drawnPrimitives(mesh);
  if (primitives.length === 0) return undefined;
  // The library numbers the targets that have no name.
  const morphs = primitives[0]
    .listTargets()
    .map((target, at) => (target.getName() === String(at) ? "" : target.getName()));
  return { name: mesh.getName(), primitives: primitives.map(readPrimitive), morphs };
}
