import { BufferAttribute, BufferGeometry, Mesh, type RawShaderMaterial } from "three";

/** One triangle that covers the screen, with `position` in clip space. */
export function createScreenTriangle(material: RawShaderMaterial): Mesh {
  const corners = new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3);
  const triangle = new Mesh(new BufferGeometry().setAttribute("position", corners), material);
  triangle.frustumCulled = false;
  return triangle;
}
