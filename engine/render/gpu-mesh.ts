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

function assemble(whole: BufferGeometry, submeshes: readonly Submesh[], box: Box3): GpuMesh {
  // A missing attribute reads as black, and programs multiply by this one.
  if (!whole.hasAttribute("color")) {
    whole.setAttribute(
      "color",
      new BufferAttribute(new Uint8Array(whole.attributes.position.count * 4).fill(255), 4, true),
    );
  }
  const sphere = box.getBoundingSphere(new Sphere());
  const parts = submeshes.map(({ start, count, mode }) => {
    const part = new BufferGeometry().setIndex(whole.index);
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
    const { array } = cube.parts[0].attributes.color;
    for (let green = 1; green < array.length; green += 4) array[green] = 0;
    return cube;
  },
  free({ parts }) {
    for (const part of parts) part.dispose();
  },
};
