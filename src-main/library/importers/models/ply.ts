import { Color, SRGBColorSpace } from "three";
import { decodeText } from "../../../project/files.ts";
import { cutShort, damaged } from "./limits.ts";
import { triangulate } from "./polygons.ts";
import {
  imageAt,
  makeMaterial,
  makeNode,
  type ReadModel,
  type SourcePrimitive,
  type Stream,
  type Streams,
  streamOf,
} from "./source.ts";

const TYPES = {
  Int8: ["char", 1],
  Uint8: ["uchar", 1],
  Int16: ["short", 2],
  Uint16: ["ushort", 2],
  Int32: ["int", 4],
  Uint32: ["uint", 4],
  Float32: ["float", 4],
  Float64: ["double", 8],
} as const;

type NumberType = keyof typeof TYPES;

interface Property {
  type: NumberType;
  /** Of a list's length. */
  lengthType?: NumberType;
  /** Every element's, end to end. */
  values: number[];
  lengths: number[];
}

type Element = Map<string, Property>;

function typeOf(name: string): NumberType {
  const type = (Object.keys(TYPES) as NumberType[]).find((one) => one.toLowerCase() === name || TYPES[one][0] === name);
  if (!type) throw damaged(`"${name}" is not a type of number`);
  return type;
}

function numberReader(format: string | undefined, body: Uint8Array): (type: NumberType) => number {
  if (format === "ascii") {
    const words = decodeText(body).matchAll(/\S+/g);
    return () => {
      const { done, value } = words.next();
      if (done) throw cutShort();
      return Number(value[0]);
    };
  }
  const view = new DataView(body.buffer, body.byteOffset, body.byteLength);
  const isLittle = format === "binary_little_endian";
  let end = 0;
  return (type) => {
    end += TYPES[type][1];
    if (end > body.length) throw cutShort();
    return view[`get${type}`](end - TYPES[type][1], isLittle);
  };
}

function readElements(header: string, body: Uint8Array): Map<string, Element> {
  const read = numberReader(/^format\s+(\w+)/m.exec(header)?.[1], body);
  const elements = new Map<string, Element>();
  for (const block of header.split(/^element\s+/m).slice(1)) {
    const [name, count] = block.split(/\s+/, 2);
    const element: Element = new Map();
    for (const [, length, type, property] of block.matchAll(/^property\s+(?:list\s+(\w+)\s+)?(\w+)\s+(\S+)/gm)) {
      element.set(property, {
        type: typeOf(type),
        lengthType: length ? typeOf(length) : undefined,
        values: [],
        lengths: [],
      });
    }
    const properties = [...element.values()];
    for (let row = 0; row < Number(count) && properties.length > 0; row++) {
      for (const { type, lengthType, values, lengths } of properties) {
        const length = lengthType ? read(lengthType) : 1;
        if (lengthType) lengths.push(length);
        for (let at = 0; at < length; at++) values.push(read(type));
      }
    }
    elements.set(name, element);
  }
  return elements;
}

/** The first of the `spellings` that the element has. */
function columns(element: Element | undefined, ...spellings: string[]): Stream | undefined {
  const found = spellings
    .map((names) => names.split(" ").map((name) => element?.get(name)?.values))
    .find((all) => all.every(Boolean));
  if (!found) return undefined;
  const [lists, size] = [found as number[][], found.length];
  return streamOf(
    new Float32Array(lists[0].length * size).map((_, at) => lists[at % size][Math.floor(at / size)]),
    size,
  );
}

function colorsOf(element: Element | undefined): Stream | undefined {
  const given = columns(element, "red green blue", "diffuse_red diffuse_green diffuse_blue", "r g b");
  if (!given) return undefined;
  const full = given.array.reduce((most, value) => Math.max(most, value > 255 ? 65535 : value > 1 ? 255 : 1), 1);
  const array = new Float32Array((given.array.length / 3) * 4).fill(1);
  const color = new Color();
  for (let at = 0; at < given.array.length; at += 3) {
    color.setRGB(given.array[at] / full, given.array[at + 1] / full, given.array[at + 2] / full, SRGBColorSpace);
    color.toArray(array, (at / 3) * 4);
  }
  return { array, size: 4 };
}

function readFaces(face: Element, { values, lengths }: Property, vertices: Streams): SourcePrimitive {
  const [index, uv, color]: number[][] = [[], [], []];
  const [faceUvs, faceColors] = [face.get("texcoord")?.values, colorsOf(face)?.array];
  let start = 0;
  for (const [row, length] of lengths.entries()) {
    for (const corner of triangulate(vertices.position.array, values.slice(start, start + length))) {
      index.push(values[start + corner]);
      if (faceUvs) uv.push(faceUvs[(start + corner) * 2] ?? 0, faceUvs[(start + corner) * 2 + 1] ?? 0);
      if (faceColors) color.push(...faceColors.subarray(row * 4, row * 4 + 4));
    }
    start += length;
  }
  const corners = { ...(faceUvs && { uv: streamOf(uv, 2) }), ...(faceColors && { color: streamOf(color, 4) }) };
  return { vertices, index: Uint32Array.from(index), corners };
}

export const readPly: ReadModel = ({ bytes }) => {
  const start = Buffer.from(bytes.subarray(0, 65536)).toString("latin1");
  if (!/^\W{0,3}ply\s/i.test(start)) throw new Error("This is not a PLY model.");
  const header = /^[\s\S]*?^end_header[ \t]*(\r\n|\n|\r)/m.exec(start)?.[0];
  if (!header) throw cutShort();
  const text = decodeText(bytes.subarray(0, header.length));
  const elements = readElements(text, bytes.subarray(header.length));
  const [vertex, face] = [elements.get("vertex"), elements.get("face")];
  const streams = Object.entries({
    position: columns(vertex, "x y z"),
    normal: columns(vertex, "nx ny nz"),
    uv: columns(vertex, "s t", "u v", "texture_u texture_v"),
    color: colorsOf(vertex),
  });
  const vertices = Object.fromEntries(streams.filter(([, stream]) => stream)) as Streams;
  if (!vertices.position) throw damaged("its vertices have no x, y and z");

  const faces = face?.get("vertex_indices") ?? face?.get("vertex_index");
  const edges = columns(elements.get("edge"), "vertex1 vertex2");
  const primitives: SourcePrimitive[] = [];
  if (face && faces?.lengths.length) primitives.push(readFaces(face, faces, vertices));
  else if (edges?.array.length) primitives.push({ mode: "lines", vertices, index: Uint32Array.from(edges.array) });
  else primitives.push({ mode: "points", vertices });
  const texture = /^comment\s+TextureFile\s+(.*\S)/im.exec(text)?.[1];
  const materials = texture ? [makeMaterial("Material", { maps: { albedo: { image: imageAt(texture) } } })] : [];
  return { roots: [makeNode("", { mesh: { name: "Mesh", primitives }, materials })] };
};
