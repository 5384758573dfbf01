// Affine matrices of 12 numbers: the x, y and z axes, then the translation. Euler angles are in degrees and turn about
// z, then x, then y, as in Unity and Godot.

import { atan2 } from "./math.ts";
import { RADIANS_PER_DEGREE, sinCosDegrees } from "./trig.ts";
import { type Quad, type Triple, Vec3, type XYZ } from "./vector.ts";

export type Matrix = Float64Array;
export const MATRIX_SIZE = 12;

export interface Pose {
  position: Triple;
  rotation: Triple;
  scale: Triple;
}

export function identity(): Matrix {
  return Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
}

const trig = new Float64Array(6);

/** Writes the axes of `out` from three angles that start at `angles[at]`. */
export function setEulerAxes(out: Matrix, angles: ArrayLike<number>, at: number, outAt: number = 0): void {
  for (let axis = 0; axis < 3; axis++) {
    if (angles[at + axis] !== 0) sinCosDegrees(angles, at + axis, trig, axis * 2);
    else {
      trig[axis * 2] = 0;
      trig[axis * 2 + 1] = 1;
    }
  }
  const sinX = trig[0];
  const cosX = trig[1];
  const sinY = trig[2];
  const cosY = trig[3];
  const sinZ = trig[4];
  const cosZ = trig[5];
  out[outAt] = cosY * cosZ + sinY * sinX * sinZ;
  out[outAt + 1] = cosX * sinZ;
  out[outAt + 2] = cosY * sinX * sinZ - sinY * cosZ;
  out[outAt + 3] = sinY * sinX * cosZ - cosY * sinZ;
  out[outAt + 4] = cosX * cosZ;
  out[outAt + 5] = sinY * sinZ + cosY * sinX * cosZ;
  out[outAt + 6] = sinY * cosX;
  out[outAt + 7] = -sinX;
  out[outAt + 8] = cosY * cosX;
}

/** Writes the axes of `out` from a unit quaternion (x, y, z, w) that starts at `quaternion[at]`. */
export function setQuaternionAxes(out: Matrix, quaternion: ArrayLike<number>, at: number, outAt: number = 0): void {
  const x = quaternion[at];
  const y = quaternion[at + 1];
  const z = quaternion[at + 2];
  const w = quaternion[at + 3];
  out[outAt] = 1 - 2 * (y * y + z * z);
  out[outAt + 1] = 2 * (x * y + w * z);
  out[outAt + 2] = 2 * (x * z - w * y);
  out[outAt + 3] = 2 * (x * y - w * z);
  out[outAt + 4] = 1 - 2 * (x * x + z * z);
  out[outAt + 5] = 2 * (y * z + w * x);
  out[outAt + 6] = 2 * (x * z + w * y);
  out[outAt + 7] = 2 * (y * z - w * x);
  out[outAt + 8] = 1 - 2 * (x * x + y * y);
}

/** The axes must be of unit length. */
export function eulerOf(m: Matrix): Triple {
  const degrees = (y: number, x: number): number => atan2(y, x) / RADIANS_PER_DEGREE + 0;
  const cosX = Math.sqrt(m[6] * m[6] + m[8] * m[8]);
  const pitch = degrees(-m[7], cosX);
  return cosX > 1e-7 ? [pitch, degrees(m[6], m[8]), degrees(m[1], m[4])] : [pitch, degrees(-m[2], m[0]), 0];
}

/** The axes must be of unit length. */
export function quaternionOf(m: Matrix): Quad {
  const [xy, xz, yz, wx, wy, wz] = [m[1] + m[3], m[2] + m[6], m[5] + m[7], m[5] - m[7], m[6] - m[2], m[1] - m[3]];
  // Each row is the quaternion times one of its own parts. The one with the largest diagonal is the most precise.
  const rows = [
    [1 + m[0] - m[4] - m[8], xy, xz, wx],
    [xy, 1 - m[0] + m[4] - m[8], yz, wy],
    [xz, yz, 1 - m[0] - m[4] + m[8], wz],
    [wx, wy, wz, 1 + m[0] + m[4] + m[8]],
  ];
  let best = 3;
  for (let part = 0; part < 3; part++) if (rows[part][part] > rows[best][best]) best = part;
  const [x, y, z, w] = rows[best];
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return [x / length, y / length, z / length, w / length];
}

export function compose({ position, rotation, scale }: Pose): Matrix {
  const matrix = identity();
  setEulerAxes(matrix, rotation, 0);
  for (let i = 0; i < 9; i++) matrix[i] *= scale[Math.floor(i / 3)];
  matrix.set(position, 9);
  return matrix;
}

export function axisOf(m: Matrix, axis: number): Vec3 {
  return new Vec3(m[axis * 3], m[axis * 3 + 1], m[axis * 3 + 2]);
}

export function determinant(m: Matrix): number {
  return axisOf(m, 0).cross(axisOf(m, 1)).dot(axisOf(m, 2));
}

/** The rotation alone. Shear is dropped, mirroring goes to x, and a flattened matrix counts as not turned. */
export function unscaled(m: Matrix): Matrix {
  const volume = determinant(m);
  if (volume === 0) return identity();
  const x = axisOf(m, 0).normalize().scale(Math.sign(volume));
  const z = x.clone().cross(axisOf(m, 1)).normalize();
  return Float64Array.of(...x.toJSON(), ...z.clone().cross(x).toJSON(), ...z.toJSON(), 0, 0, 0);
}

export function decompose(m: Matrix): Pose {
  const mirror = determinant(m) < 0 ? -1 : 1;
  return {
    position: [m[9], m[10], m[11]],
    rotation: eulerOf(unscaled(m)),
    scale: [axisOf(m, 0).length() * mirror, axisOf(m, 1).length(), axisOf(m, 2).length()],
  };
}

/** Whether the matrix at `m[at]` neither turns nor scales. */
export function isUpright(m: Matrix, at: number): boolean {
  if (m[at] !== 1 || m[at + 4] !== 1 || m[at + 8] !== 1) return false;
  return m[at + 1] === 0 && m[at + 2] === 0 && m[at + 3] === 0 && m[at + 5] === 0 && m[at + 6] === 0 && m[at + 7] === 0;
}

/** Multiplies columns from `out[outAt]` on by the axes at `by[byAt]`. Written out, since moving entities need it. */
export function turnColumns(out: Matrix, outAt: number, count: number, by: Matrix, byAt: number): void {
  const xx = by[byAt];
  const xy = by[byAt + 1];
  const xz = by[byAt + 2];
  const yx = by[byAt + 3];
  const yy = by[byAt + 4];
  const yz = by[byAt + 5];
  const zx = by[byAt + 6];
  const zy = by[byAt + 7];
  const zz = by[byAt + 8];
  for (let at = outAt; at < outAt + count * 3; at += 3) {
    const x = out[at];
    const y = out[at + 1];
    const z = out[at + 2];
    out[at] = xx * x + yx * y + zx * z;
    out[at + 1] = xy * x + yy * y + zy * z;
    out[at + 2] = xz * x + yz * y + zz * z;
  }
}

/** Writes `a × b` in `product`, which may not be `a`. */
export function multiply(a: Matrix, b: Matrix, product: Matrix = new Float64Array(MATRIX_SIZE)): Matrix {
  product.set(b);
  turnColumns(product, 0, 4, a, 0);
  for (let at = 9; at < MATRIX_SIZE; at++) product[at] += a[at];
  return product;
}

/** A flattened matrix has no inverse, so only its translation is undone. The result is always finite. */
export function invert(m: Matrix): Matrix {
  const inverse = identity();
  const volume = determinant(m);
  for (let row = 0; row < 3 && volume !== 0; row++) {
    const { x, y, z } = axisOf(m, (row + 1) % 3).cross(axisOf(m, (row + 2) % 3));
    [inverse[row], inverse[row + 3], inverse[row + 6]] = [x / volume, y / volume, z / volume];
  }
  inverse.set(transformPoint(inverse, axisOf(m, 3).scale(-1)).toJSON(), 9);
  return inverse;
}

export function transformPoint(m: Matrix, { x, y, z }: XYZ): Vec3 {
  return new Vec3(
    m[0] * x + m[3] * y + m[6] * z + m[9],
    m[1] * x + m[4] * y + m[7] * z + m[10],
    m[2] * x + m[5] * y + m[8] * z + m[11],
  );
}
