// Upright boxes, spheres, capsules and ramps are all one shape: a box that is rounded, or cut by a plane. Two of them
// touch when the offset between their centres lies in their sum, which is again such a shape.

import type { Triple, Vec3, XYZ } from "../core/vector.ts";
import type { Form } from "./form.ts";

/** In both methods, `from` leads from the centre of `b` to that of `a`, and `normal` is set to point the same way. */
export interface Geometry {
  /** The gap between two shapes, negative where they overlap. Beyond a few centimetres it is only known to be wide. */
  gap(a: Form, b: Form, from: XYZ, normal: Vec3): number;
  /** The share of `move` after which `a` runs into `b`, or Infinity. A shape that is leaving runs into nothing. */
  cast(a: Form, b: Form, from: XYZ, move: XYZ, normal: Vec3): number;
  /** The lines of a hull or mesh, in pairs of points around its centre. Missing where meshes count as boxes. */
  edgesOf?(form: Form): Triple[] | undefined;
}

/** Shapes that overlap by less only lie side by side, like tiles. */
export const FLUSH = 1e-7;

/** Enough for a path that just grazes a sphere, where each round only halves the error. */
const MAX_ROUNDS = 40;

const point = new Float64Array(3);
const half = new Float64Array(3);
const nearest = new Float64Array(3);

/** How far the box of `form` reaches along a normal. */
function reach({ hx, hy, hz }: Form, normal: ArrayLike<number>): number {
  return Math.abs(normal[0] * hx) + Math.abs(normal[1] * hy) + Math.abs(normal[2] * hz);
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** Moves `nearest` onto the slanted face, if the ramp cuts it off. `side` is −1 where the ramp is the moving shape. */
function cutNearest({ slope }: Form, other: Form, side: number): void {
  if (!slope) return;
  const { normal, along } = slope;
  const level = reach(other, normal) * side;
  if ((dot(nearest, normal) - level) * side <= 0) return;
  const [i, j] = [(along + 1) % 3, (along + 2) % 3];
  const [ni, nj] = [normal[i], normal[j]];
  const within = (value: number, centre: number, spread: number): number =>
    Math.min(centre + Math.abs(spread), Math.max(centre - Math.abs(spread), value));
  let uphill = point[i] * nj - point[j] * ni;
  uphill = within(uphill, (-ni * level) / nj, half[i] / nj);
  uphill = within(uphill, (nj * level) / ni, half[j] / ni);
  nearest[i] = ni * level + nj * uphill;
  nearest[j] = nj * level - ni * uphill;
}

function widenBySlope({ slope }: Form, other: Form, side: number, widest: number, normal: Vec3): number {
  if (!slope) return widest;
  const gap = dot(point, slope.normal) * side - reach(other, slope.normal);
  if (gap > widest) normal.set(...slope.normal).scale(side);
  return Math.max(gap, widest);
}

/** Of `point`. It is a convex function, and `normal` is its gradient. */
function gapAtPoint(a: Form, b: Form, normal: Vec3): number {
  const x = Math.abs(point[0]) - a.hx - b.hx;
  const y = Math.abs(point[1]) - a.hy - b.hy;
  const z = Math.abs(point[2]) - a.hz - b.hz;
  let widest = Math.max(x, y, z);
  normal.x = normal.y = normal.z = 0;
  if (widest === y) normal.y = point[1] < 0 ? -1 : 1;
  else if (widest === x) normal.x = point[0] < 0 ? -1 : 1;
  else normal.z = point[2] < 0 ? -1 : 1;
  if (a.slope || b.slope) widest = widenBySlope(a, b, -1, widenBySlope(b, a, 1, widest, normal), normal);
  const radius = a.radius + b.radius;
  if (radius === 0 || widest <= FLUSH) return widest - radius;

  half[0] = a.hx + b.hx;
  half[1] = a.hy + b.hy;
  half[2] = a.hz + b.hz;
  for (let axis = 0; axis < 3; axis++) nearest[axis] = Math.min(half[axis], Math.max(-half[axis], point[axis]));
  cutNearest(b, a, 1);
  cutNearest(a, b, -1);
  const distance = normal.set(point[0] - nearest[0], point[1] - nearest[1], point[2] - nearest[2]).length();
  normal.scale(1 / distance);
  return distance - radius;
}

export function isPoint({ ex, ey, ez }: Form): boolean {
  return ex + ey + ez === 0;
}

/** Treats every shape as its nearest upright one. */
export const uprightGeometry: Geometry = {
  gap(a, b, from, normal) {
    point[0] = from.x;
    point[1] = from.y;
    point[2] = from.z;
    return gapAtPoint(a, b, normal);
  },

  // Newton's method. On a convex function it never overshoots, so nothing is too thin or too fast for it.
  cast(a, b, from, move, normal) {
    const slack = isPoint(a) ? 0 : FLUSH;
    let time = 0;
    for (let round = 0; round < MAX_ROUNDS && time <= 1; round++) {
      point[0] = from.x + move.x * time;
      point[1] = from.y + move.y * time;
      point[2] = from.z + move.z * time;
      const gap = gapAtPoint(a, b, normal) + slack;
      const closing = -normal.dot(move);
      if (!(closing > 1e-12)) break;
      if (gap < 1e-9) return time;
      time += gap / closing;
    }
    return Infinity;
  },
};
