import { Box3 } from "three";
import { clamp } from "../../../../engine/core/scalar.ts";
import { type MeshArrays, type MeshLayout, packMesh, type Submesh } from "../../../../engine/render/mesh-format.ts";
import { morphTables, skinAttributes, skinTables } from "./deformation.ts";
import { refuseBeyond } from "./limits.ts";
import { uniqueNames } from "./names.ts";
import { finishPrimitive, type Primitive } from "./primitive.ts";
import type { ModelSettings } from "./settings.ts";
import type { SourceMesh, SourceNode } from "./source.ts";

export interface BuiltMesh {
  arrays: MeshArrays;
  layout: MeshLayout;
  bytes: Uint8Array;
  triangles: number;
}

/** What a primitive gets for an attribute that only its neighbours have. */
const BLANKS: Record<string, number[]> = {
  position: [0, 0, 0],
  normal: [0, 1, 0],
  tangent: [0, 0, 0, 1],
  uv: [0, 0],
  uv1: [0, 0],
  color: [1, 1, 1, 1],
};

function joinAttributes(primitives: readonly Primitive[], count: number): MeshArrays["attributes"] {
  const attributes: MeshArrays["attributes"] = {};
  for (const [name, blank] of Object.entries(BLANKS)) {
    if (name !== "position" && name !== "normal" && !primitives.some(({ vertices }) => vertices[name])) continue;
    const size = blank.length;
    const array = new Float32Array(count * size);
    let end = 0;
    for (const { vertices } of primitives) {
      const length = (vertices.position.array.length / 3) * size;
      if (vertices[name]) array.set(vertices[name].array, end);
      else for (let at = 0; at < length; at++) array[end + at] = blank[at % size];
      end += length;
    }
    // Colours are linear, which needs more than a byte in the darks.
    const stored = name === "color" ? new Uint16Array(array.map((value) => clamp(value, 0, 1) * 65535 + 0.5)) : array;
    attributes[name] = { array: stored, size };
  }
  return attributes;
}

/** Names that can end a track's field, such as `morph.weights.smile`. */
export function morphNames({ morphs = [] }: SourceMesh): string[] {
  const names = uniqueNames(morphs.keys(), (at) => morphs[at] || `Morph ${at + 1}`);
  return morphs.map((_, at) => names.get(at) as string);
}

/** The mesh of a node, with its lengths multiplied by `scale`. */
export function buildMesh(
  { mesh, skin, materials = [] }: SourceNode,
  scale: number,
  settings: ModelSettings,
): BuiltMesh {
  const morphs = morphNames(mesh as SourceMesh);
  const counted = (parts: readonly Pick<Primitive, "vertices">[]): number => {
    const count = parts.reduce((sum, { vertices }) => sum + vertices.position.array.length / 3, 0);
    refuseBeyond("vertices in one mesh", count);
    refuseBeyond("morphed vertices in one mesh", count * morphs.length);
    return count;
  };
  // Before the long work, and again after it, since seams split vertices.
  counted((mesh as SourceMesh).primitives);
  const primitives = (mesh as SourceMesh).primitives.map((primitive, at) =>
    finishPrimitive(primitive, settings, materials[at]?.maps.normal?.uv ? "uv1" : "uv", !!materials[at]?.blends),
  );
  const count = counted(primitives);
  const attributes = joinAttributes(primitives, count);
  const positions = attributes.position.array;
  for (let at = 0; scale !== 1 && at < positions.length; at++) positions[at] *= scale;

  // WebGL 2 takes the highest index as the end of a strip.
  const Index = count < 0xffff ? Uint16Array : Uint32Array;
  const index = new Index(primitives.reduce((sum, primitive) => sum + primitive.index.length, 0));
  const submeshes: Submesh[] = [];
  let [start, firstVertex, triangles] = [0, 0, 0];
  for (const { mode, vertices, index: own } of primitives) {
    for (let at = 0; at < own.length; at++) index[start + at] = firstVertex + own[at];
    submeshes.push({ start, count: own.length, ...(mode && { mode }) });
    start += own.length;
    firstVertex += vertices.position.array.length / 3;
    if (!mode) triangles += own.length / 3;
  }

  if (skin) Object.assign(attributes, skinAttributes(primitives, count, skin.bones.length));
  const tables = {
    ...(skin && skinTables(skin, attributes, scale)),
    ...(morphs.length > 0 && morphTables(primitives, count, morphs.length, scale)),
  };
  const { min, max } = new Box3().setFromArray(count > 0 ? positions : [0, 0, 0]);
  const arrays = { attributes, index, tables };
  const facts = { bounds: { min: min.toArray(), max: max.toArray() }, submeshes, ...(morphs.length > 0 && { morphs }) };
  return { arrays, triangles, ...packMesh(arrays, facts) };
}
