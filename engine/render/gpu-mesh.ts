import { Box3, BufferAttribute, BufferGeometry, Sphere, Vector3 } from "three";
import type { Loader } from "../core/resources.ts";
import { type MeshArrays, type MeshLayout, type Submesh, unpackMesh } from "./mesh-format.ts";
import { SHAPES } from "./shapes.ts";

export interface GpuMesh {
  /** One for each submesh, all sharing the same buffers. */
  parts: BufferGeometry[];
  box: Box3;
  sphere: Sphere;
  tables?: MeshArrays["tables"];
  morphs?: string[];
}

/** Shared by all meshes that have no colours. */
let white = new Uint8Array(0);

function assemble(whole: BufferGeometry, submeshes: readonly Submesh[], box: Box3): GpuMesh {
  // A missing attribute reads as black, and programs multiply by this one.
  if (!whole.hasAttribute("color")) {
    const length = whole.attributes.position.count * 4;
    if (white.length < length) white = new Uint8Array(length).fill(255);
    whole.setAttribute("color", new BufferAttribute(white.subarray(0, length), 4, true));
  }
  const sphere = box.getBoundingSphere(new Sphere());
  const parts = submeshes.map(({ start, count, mode }, at) => {
    const part = at === 0 ? whole : new BufferGeometry().setIndex(whole.index);
    part.attributes = whole.attributes;
    part.boundingSphere = sphere;
    part.userData.mode = mode;
    part.setDrawRange(start, count);
    return part;
  });
  return { parts, box, sphere };
}

function fromShape(shape: BufferGeometry): GpuMesh {
  shape.computeTangents();
  shape.computeBoundingBox();
  return assemble(shape, [{ start: 0, count: Infinity }], shape.boundingBox as Box3);
}

function fromBytes(layout: MeshLayout, bytes: ArrayBuffer): GpuMesh {
  const { attributes, index, tables } = unpackMesh(layout, bytes);
  const whole = new BufferGeometry().setIndex(new BufferAttribute(index, 1));
  for (const [name, { array, size }] of Object.entries(attributes)) {
    const isFraction = !(array instanceof Float32Array || name.startsWith("joints"));
    whole.setAttribute(name, new BufferAttribute(array, size, isFraction));
  }
  const { min, max } = layout.bounds;
  const box = new Box3(new Vector3(...min), new Vector3(...max));
  return { ...assemble(whole, layout.submeshes, box), tables, morphs: layout.morphs };
}

export const meshLoader: Loader<GpuMesh> = {
  kinds: ["mesh"],
  load: ({ id, data }, bytes) =>
    Object.hasOwn(SHAPES, id)
      ? fromShape(SHAPES[id]())
      : bytes().then((buffer) => fromBytes(data as MeshLayout, buffer)),
  placeholder() {
    const cube = fromShape(SHAPES["builtin/cube"]());
    const magenta = cube.parts[0].attributes.color.array.map((full, at) => (at % 4 === 1 ? 0 : full));
    cube.parts[0].setAttribute("color", new BufferAttribute(magenta, 4, true));
    return cube;
  },
  free({ parts }) {
    for (const part of parts) part.dispose();
  },
};
