// Triangles from the faces of any size that OBJ, PLY and FBX store.

import { ShapeUtils, Vector2 } from "three";
import { damaged, refuseBeyond } from "./limits.ts";

/** The face as seen along its normal's longest axis, wound anticlockwise. */
function flatten(positions: ArrayLike<number>, vertices: readonly number[]): Vector2[] {
  const normal = [0, 0, 0];
  for (let corner = 0; corner < vertices.length; corner++) {
    const [a, b] = [vertices[corner] * 3, vertices[(corner + 1) % vertices.length] * 3];
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      normal[axis] += (positions[a + u] - positions[b + u]) * (positions[a + v] + positions[b + v]);
    }
  }
  const sizes = normal.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const side = normal[axis] < 0 ? -1 : 1;
  return vertices.map(
    (at) => new Vector2(positions[at * 3 + ((axis + 1) % 3)] * side, positions[at * 3 + ((axis + 2) % 3)]),
  );
}

function turn(a: Vector2, b: Vector2, c: Vector2): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

const TRIANGLE = [0, 1, 2];

/** Three corners of the face for each triangle, of which there are always two fewer than corners. */
export function triangulate(positions: ArrayLike<number>, vertices: readonly number[]): readonly number[] {
  const count = vertices.length;
  for (const vertex of vertices) {
    if (!(vertex >= 0 && vertex * 3 < positions.length)) throw damaged("a face uses a vertex that does not exist");
  }
  if (count <= 3) return count === 3 ? TRIANGLE : [];
  refuseBeyond("corners in one face", count);
  const points = flatten(positions, vertices);
  const dent = points.findIndex(
    (point, at) => turn(points[(at + count - 1) % count], point, points[(at + 1) % count]) < 0,
  );
  const corners: number[] = [];
  if (dent < 0 || count === 4) {
    const hub = Math.max(dent, 0);
    for (let at = 1; at < count - 1; at++) corners.push(hub, (hub + at) % count, (hub + at + 1) % count);
    return corners;
  }
  for (const [a, b, c] of ShapeUtils.triangulateShape(points.slice(), [])) {
    corners.push(...(turn(points[a], points[b], points[c]) < 0 ? [a, c, b] : [a, b, c]));
  }
  // Corners in a line make no triangle. Empty ones keep the count that other programs show.
  while (corners.length < (count - 2) * 3) corners.push(0, 0, 0);
  return corners;
}
