import { Document, NodeIO } from "@gltf-transform/core";
import { TorusGeometry } from "three";

/** A GLB that is different for each index, by default of 5,120 triangles. */
export function ring(index, across = 40, around = 64) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, { array }) => document.createAccessor("", buffer).setType(type).setArray(array);
  const geometry = new TorusGeometry(1 + index / 200, 0.4, across, around);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", geometry.attributes.position))
    .setAttribute("NORMAL", accessor("VEC3", geometry.attributes.normal))
    .setAttribute("TEXCOORD_0", accessor("VEC2", geometry.attributes.uv))
    .setIndices(accessor("SCALAR", geometry.index));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh("Ring").addPrimitive(primitive)));
  return new NodeIO().writeBinary(document);
}
