import { STLLoader } from "three/addons/loaders/STLLoader.js";
import { decodeText } from "../../../project/files.ts";
import { cutShort } from "./limits.ts";
import { makeNode, type ReadModel, type Streams, streamOf } from "./source.ts";

const HEADER = 84;
const FACET = 50;

export const readStl: ReadModel = ({ bytes }) => {
  const copy = new Uint8Array(bytes);
  const facets = bytes.length < HEADER ? Infinity : new DataView(copy.buffer).getUint32(HEADER - 4, true);
  const isBinary = bytes.subarray(0, 1000).includes(0) || HEADER + facets * FACET === bytes.length;
  let vertices: Streams;
  if (isBinary) {
    if (HEADER + facets * FACET > bytes.length) throw new Error("The file is cut short, or is not an STL model.");
    // Some binary files begin with "solid" too, which the loader would take for text.
    if (decodeText(bytes.subarray(0, 10)).includes("solid")) copy.fill(32, 0, 10);
    const { position, color } = new STLLoader().parse(copy.buffer).attributes;
    vertices = { position: streamOf(position.array, 3) };
    if (color)
      vertices.color = streamOf(
        new Float32Array(color.count * 4).map((_, at) => (at % 4 === 3 ? 1 : color.getComponent(at >> 2, at % 4))),
        4,
      );
  } else {
    const text = decodeText(bytes);
    if (!/^\s*solid/i.test(text)) throw new Error("This is not an STL model.");
    if (!/endsolid.*\s*$/i.test(text.slice(-1000))) throw cutShort();
    const positions: number[] = [];
    for (const [, x, y, z] of text.matchAll(/^\s{0,64}vertex\s+(\S+)\s+(\S+)\s+(\S+)/gim))
      positions.push(Number(x), Number(y), Number(z));
    vertices = { position: streamOf(positions, 3) };
  }
  // Its normals are one to a face and often zero, so they are always generated.
  return { roots: [makeNode("", { mesh: { name: "Mesh", primitives: [{ vertices }] } })] };
};
