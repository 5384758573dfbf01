import { BufferAttribute, Color, Matrix3, type Matrix4, SRGBColorSpace } from "three";
import { refuseBeyond } from "../limits.ts";
import { triangulate } from "../polygons.ts";
import { gather } from "../primitive.ts";
import { type SourceMesh, type SourcePrimitive, type Stream, type Streams, streamOf } from "../source.ts";
import type { FbxObject } from "./objects.ts";
import { childOf, childrenOf, type FbxRecord, numbersIn, textIn } from "./records.ts";

/** One slider of a blend shape. It passes through its shapes in turn, and each shape is one morph. */
export interface MorphChannel {
  channel: FbxObject;
  /** The slider's values at which each shape is whole, ascending. */
  stops: number[];
  firstMorph: number;
}

export interface FbxMesh {
  mesh: SourceMesh;
  /** For each primitive, its place among the model's materials. */
  slots: number[];
  /** Vertices that none of these holds follow one more bone, which is the model itself. */
  clusters: FbxObject[];
  hasLooseVertices: boolean;
  channels: MorphChannel[];
}

/** The corners of the triangles that share a material. */
interface Corners {
  vertex: number[];
  corner: number[];
  face: number[];
}

const MAX_INFLUENCES = 16;

/** The weight of each of a channel's morphs, when its slider is at `percent`. */
export function shapeWeights({ stops }: MorphChannel, percent: number): number[] {
  // The plain mesh is a stop too, and shapes may lie below it. Past either end, the last stretch goes on.
  const all = [...new Set([0, ...stops])].sort((a, b) => a - b);
  const next = all.findIndex((stop, at) => at > 0 && (stop >= percent || at === all.length - 1));
  const [low, high] = [all[next - 1], all[next]];
  const share = (percent - low) / (high - low);
  return stops.map((stop) => (stop === high ? share : stop === low ? 1 - share : 0));
}

/** A layer's values for these corners. A layer may go by corner, vertex or face, and directly or through an index. */
function layerOf(
  layer: FbxRecord | undefined,
  name: string,
  indexName: string,
  size: number,
  corners: Corners,
): Stream | undefined {
  const values = numbersIn(layer, name);
  const mapping = textIn(layer, "MappingInformationType");
  if (values.length === 0) return undefined;
  const places =
    mapping === "ByPolygonVertex" ? corners.corner : mapping === "ByPolygon" ? corners.face : corners.vertex;
  const index = textIn(layer, "ReferenceInformationType") === "Direct" ? [] : numbersIn(layer, indexName);
  const from = places.map((place) => (mapping === "AllSame" ? 0 : index.length > 0 ? index[place] : place));
  const { array } = gather({ array: values as Float32Array, size }, from);
  return { array: array.map((value) => value || 0), size };
}

function splitByMaterial(record: FbxRecord, positions: Float32Array, isMirrored: boolean): Map<number, Corners> {
  const layer = childOf(record, "LayerElementMaterial");
  const slots = numbersIn(layer, "Materials");
  const isByFace = textIn(layer, "MappingInformationType") === "ByPolygon";
  const groups = new Map<number, Corners>();
  const index = numbersIn(record, "PolygonVertexIndex");
  let vertices: number[] = [];
  for (let at = 0, face = 0; at < index.length; at++) {
    // The last corner of a face has its bits flipped.
    vertices.push(index[at] < 0 ? ~index[at] : index[at]);
    if (index[at] >= 0) continue;
    const slot = Math.max(0, slots[isByFace ? face : 0] ?? 0);
    const group = groups.get(slot) ?? { vertex: [], corner: [], face: [] };
    groups.set(slot, group);
    const corners = triangulate(positions, vertices);
    for (const corner of isMirrored ? corners.toReversed() : corners) {
      group.vertex.push(vertices[corner]);
      group.corner.push(at + 1 - vertices.length + corner);
      group.face.push(face);
    }
    vertices = [];
    face++;
  }
  return new Map([...groups].sort(([a], [b]) => a - b));
}

function readInfluences(
  clusters: readonly FbxObject[],
  count: number,
): { streams: Streams; hasLooseVertices: boolean } {
  const lists = Array.from({ length: count }, (): [joint: number, weight: number][] => []);
  for (const [joint, { record }] of clusters.entries()) {
    const weights = numbersIn(record, "Weights");
    for (const [at, vertex] of numbersIn(record, "Indexes").entries())
      if (weights[at] > 0) lists[vertex]?.push([joint, weights[at]]);
  }
  const size = Math.min(
    MAX_INFLUENCES,
    lists.reduce((most, list) => Math.max(most, list.length), 1),
  );
  const [joints, weights] = [new Float32Array(count * size), new Float32Array(count * size)];
  for (const [vertex, list] of lists.entries()) {
    const kept = list.length > 0 ? list.sort((a, b) => b[1] - a[1]).slice(0, size) : [[clusters.length, 1]];
    for (const [rank, [joint, weight]] of kept.entries()) {
      joints[vertex * size + rank] = joint;
      weights[vertex * size + rank] = weight;
    }
  }
  const streams = { joints: streamOf(joints, size), weights: streamOf(weights, size) };
  return { streams, hasLooseVertices: lists.some((list) => list.length === 0) };
}

function readMorphs(
  geometry: FbxObject,
  vertices: Streams,
  axes: Matrix3,
): { morphs: string[]; channels: MorphChannel[] } {
  const morphs: string[] = [];
  const channels: MorphChannel[] = [];
  const { length } = vertices.position.array;
  for (const channel of geometry.inside("Deformer", "BlendShape").flatMap((deformer) => deformer.inside("Deformer"))) {
    const shapes = channel.inside("Geometry");
    if (shapes.length === 0) continue;
    const given = numbersIn(channel.record, "FullWeights");
    // With one shape, Blender keeps a weight for each vertex in this list.
    const stops = shapes.map((_, at) => (shapes.length > 1 && given[at]) || (100 * (at + 1)) / shapes.length);
    channels.push({ channel, stops, firstMorph: morphs.length });
    for (const [order, { record }] of shapes.entries()) {
      refuseBeyond("morphed vertices in one mesh", ((morphs.length + 1) * length) / 3);
      const changes = new Float32Array(length);
      const moves = numbersIn(record, "Vertices");
      for (const [at, vertex] of numbersIn(record, "Indexes").entries()) {
        for (let axis = 0; axis < 3; axis++) changes[vertex * 3 + axis] = moves[at * 3 + axis];
      }
      new BufferAttribute(changes, 3).applyMatrix3(axes);
      vertices[`morphPosition ${morphs.length}`] = streamOf(changes, 3);
      // Maya puts the deformer's name in front.
      const name = channel.name.replace(/^blendShape\d*\./, "");
      morphs.push(order === shapes.length - 1 ? name : `${name} ${Math.round(stops[order])}%`);
    }
  }
  return { morphs, channels };
}

/** `matrix` is worked into the vertices. */
export function readGeometry(geometry: FbxObject, matrix: Matrix4): FbxMesh | undefined {
  const { record } = geometry;
  const positions = Float32Array.from(numbersIn(record, "Vertices"));
  const groups = splitByMaterial(record, positions, matrix.determinant() < 0);
  if (groups.size === 0) return undefined;
  new BufferAttribute(positions, 3).applyMatrix4(matrix);
  const clusters = (geometry.inside("Deformer", "Skin")[0]?.inside("Deformer", "Cluster") ?? []).filter(
    (cluster) => cluster.inside("Model").length > 0,
  );
  const influences = clusters.length > 0 ? readInfluences(clusters, Math.floor(positions.length / 3)) : undefined;
  const vertices: Streams = { position: streamOf(positions, 3), ...influences?.streams };
  const { morphs, channels } = readMorphs(geometry, vertices, new Matrix3().setFromMatrix4(matrix));

  const uvLayers = childrenOf(record, "LayerElementUV");
  const primitives = [...groups.values()].map((group): SourcePrimitive => {
    const normal = layerOf(childOf(record, "LayerElementNormal"), "Normals", "NormalsIndex", 3, group);
    if (normal) new BufferAttribute(normal.array, 3).applyNormalMatrix(new Matrix3().getNormalMatrix(matrix));
    const color = layerOf(childOf(record, "LayerElementColor"), "Colors", "ColorIndex", 4, group);
    for (let at = 0, one = new Color(); color && at < color.array.length; at += 4) {
      one.setRGB(color.array[at], color.array[at + 1], color.array[at + 2], SRGBColorSpace).toArray(color.array, at);
    }
    const [uv, uv1] = [0, 1].map((set) => layerOf(uvLayers[set], "UV", "UVIndex", 2, group));
    const corners = Object.entries({ normal, uv, uv1, color }).filter(([, stream]) => stream);
    return { vertices, index: Uint32Array.from(group.vertex), corners: Object.fromEntries(corners) as Streams };
  });
  const hasLooseVertices = !!influences?.hasLooseVertices;
  return {
    mesh: { name: geometry.name, primitives, morphs },
    slots: [...groups.keys()],
    clusters,
    hasLooseVertices,
    channels,
  };
}
