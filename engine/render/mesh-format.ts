// An imported mesh is its vertex arrays end to end, described by its entry's `data`. Loading only makes views.

import type { Triple } from "../core/vector.ts";

const ARRAY_TYPES = { f32: Float32Array, u32: Uint32Array, u16: Uint16Array, u8: Uint8Array };

export type MeshArray = Float32Array | Uint32Array | Uint16Array | Uint8Array;

export interface Bounds {
  min: Triple;
  max: Triple;
}

/** A run of indices that is drawn with one material. */
export interface Submesh {
  start: number;
  count: number;
  /** Triangles, if missing. */
  mode?: "lines" | "points";
}

export interface MeshArrays {
  /** By the name that shaders use. `uv` has its origin at the image's lower left corner. */
  attributes: Record<string, { array: MeshArray; size: number }>;
  index: MeshArray;
  /** Arrays that are not per vertex. `engine/animation/pose-tables.ts` describes those of skins and morphs. */
  tables?: Record<string, MeshArray>;
}

interface Span {
  type: keyof typeof ARRAY_TYPES;
  offset: number;
  length: number;
}

/** The `data` of a mesh's entry. */
export interface MeshLayout {
  bounds: Bounds;
  submeshes: Submesh[];
  attributes: Record<string, Span & { size: number }>;
  index: Span;
  tables?: Record<string, Span>;
  /** The names of its morphs. */
  morphs?: string[];
}

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  const result: Record<string, To> = {};
  for (const name in record) result[name] = map(record[name]);
  return result;
}

export function packMesh(
  { attributes, index, tables = {} }: MeshArrays,
  facts: Pick<MeshLayout, "bounds" | "submeshes" | "morphs">,
): { layout: MeshLayout; bytes: Uint8Array } {
  const padded = (array: MeshArray): number => Math.ceil(array.byteLength / 4) * 4;
  const arrays = [...Object.values(attributes).map(({ array }) => array), index, ...Object.values(tables)];
  const bytes = new Uint8Array(arrays.reduce((sum, array) => sum + padded(array), 0));
  let end = 0;
  const append = (array: MeshArray): Span => {
    const type = (Object.keys(ARRAY_TYPES) as Span["type"][]).find((name) => array instanceof ARRAY_TYPES[name]);
    const offset = end;
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    end += padded(array);
    return { type: type as Span["type"], offset, length: array.length };
  };
  const layout: MeshLayout = {
    ...facts,
    attributes: mapValues(attributes, ({ array, size }) => ({ ...append(array), size })),
    index: append(index),
    tables: mapValues(tables, append),
  };
  return { layout, bytes };
}

export function unpackMesh(layout: MeshLayout, bytes: ArrayBuffer): MeshArrays {
  const view = ({ type, offset, length }: Span): MeshArray => new ARRAY_TYPES[type](bytes, offset, length);
  return {
    attributes: mapValues(layout.attributes, (span) => ({ array: view(span), size: span.size })),
    index: view(layout.index),
    tables: mapValues(layout.tables ?? {}, view),
  };
}
