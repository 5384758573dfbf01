import type { Catalog } from "../core/assets.ts";
import { compose, identity, type Matrix, multiply, transformPoint } from "../core/matrix.ts";
import { type Triple, Vec3 } from "../core/vector.ts";
import type { Bounds, MeshLayout } from "../render/mesh-format.ts";
import type { Shape } from "./fields.ts";

/** Half the depth of a 2D shape. It is finite, so that multiplying it by zero gives zero. */
export const DEPTH = 1e9;

const BUILTIN_HALVES: Readonly<Record<string, Triple>> = {
  "builtin/plane": [0.5, 0, 0.5],
  "builtin/quad": [0.5, 0.5, 0],
  "builtin/capsule": [0.5, 1, 0.5],
};

const NO_TURN = /* @__PURE__ */ identity();
const product = /* @__PURE__ */ identity();
/** Half the size of the upright box, along each of the world's axes. */
const upright = new Float64Array(3);

export function isFlat({ type, flat }: Shape): boolean {
  return type === "polygon" || (flat && type !== "hull" && type !== "mesh");
}

function around([x, y, z]: Triple): Bounds {
  return { min: [-x, -y, -z], max: [x, y, z] };
}

/** The box around a shape, before its offset, rotation and scale. */
export function shapeBounds({ type, size, radius, height, points, mesh }: Shape, catalog: Catalog): Bounds {
  if (type === "box" || type === "ramp") return around([size.x / 2, size.y / 2, size.z / 2]);
  if (type === "sphere" || type === "capsule") {
    return around([radius, type === "sphere" ? radius : Math.max(radius, height / 2), radius]);
  }
  if (type === "polygon") {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    return { min: [Math.min(...xs), Math.min(...ys), 0], max: [Math.max(...xs), Math.max(...ys), 0] };
  }
  const layout = catalog.find(mesh)?.data as MeshLayout | undefined;
  return layout?.bounds ?? around(BUILTIN_HALVES[mesh?.asset as string] ?? [0.5, 0.5, 0.5]);
}

/** From a shape's space to its entity's. */
export function shapeMatrix({ type, offset, rotation, scale }: Shape): Matrix {
  const scales = type === "hull" || type === "mesh";
  return compose({
    position: offset.toJSON(),
    rotation: rotation.toJSON(),
    scale: scales ? scale.toJSON() : [1, 1, 1],
  });
}

/** Splits `m` into a rotation and a scale, with any mirroring in x. Shear is dropped. */
export function splitAxes(m: Matrix, axes: Matrix, scale: Vec3): void {
  const upLength = Math.sqrt(m[3] * m[3] + m[4] * m[4] + m[5] * m[5]);
  for (let i = 3; i < 6; i++) axes[i] = m[i] / upLength;
  const shear = m[6] * axes[3] + m[7] * axes[4] + m[8] * axes[5];
  for (let i = 6; i < 9; i++) axes[i] = m[i] - axes[i - 3] * shear;
  const backLength = Math.sqrt(axes[6] * axes[6] + axes[7] * axes[7] + axes[8] * axes[8]);
  for (let i = 6; i < 9; i++) axes[i] /= backLength;
  axes[0] = axes[4] * axes[8] - axes[5] * axes[7];
  axes[1] = axes[5] * axes[6] - axes[3] * axes[8];
  axes[2] = axes[3] * axes[7] - axes[4] * axes[6];
  if (!(axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2] > 0.5)) axes.set(NO_TURN);
  scale.x = m[0] * axes[0] + m[1] * axes[1] + m[2] * axes[2];
  scale.y = Math.abs(m[3] * axes[3] + m[4] * axes[4] + m[5] * axes[5]);
  scale.z = Math.abs(m[6] * axes[6] + m[7] * axes[7] + m[8] * axes[8]);
}

/** The world axis, other than `taken`, that a column of `axes` lies nearest to. */
function nearestAxis(axes: Matrix, column: number, taken: number): number {
  let best = taken === 0 ? 1 : 0;
  for (let axis = best + 1; axis < 3; axis++) {
    if (axis !== taken && Math.abs(axes[column * 3 + axis]) > Math.abs(axes[column * 3 + best])) best = axis;
  }
  return best;
}

/** How far a box reaches along a world axis, whether it is taken as turned or as `upright`. */
function reachAlong(axis: number, axes: Matrix, x: number, y: number, z: number): number {
  const turned = Math.abs(axes[axis] * x) + Math.abs(axes[3 + axis] * y) + Math.abs(axes[6 + axis] * z);
  return Math.max(upright[axis], turned);
}

function isWhole(cosine: number): boolean {
  return Math.abs(cosine) > 1 - 1e-10;
}

/** One shape, as its entity's rotation and scale leave it. */
export class Form {
  /** From the entity's position to the shape's centre. */
  ox = 0;
  oy = 0;
  oz = 0;
  /** Half the size of the box around it. */
  ex = 0;
  ey = 0;
  ez = 0;
  /** The nearest upright shape: a box of this half size, grown by `radius`, less what lies above `slope`. */
  hx = 0;
  hy = 0;
  hz = 0;
  radius = 0;
  /** The normal of a plane through the centre, and the world axis that runs along that plane. */
  slope: { normal: Triple; along: number } | undefined;
  /** Whether that upright shape is the true one. */
  isUpright = true;
  /** Whether it is a box and upright. */
  isPlain = true;
  readonly isFlat: boolean;
  readonly axes = identity();
  readonly scale = new Vec3(1, 1, 1);
  /** Of the shape's own bounds, before scaling. */
  readonly centre: Vec3;
  readonly half: Vec3;
  readonly #local: Matrix;

  constructor(
    readonly shape: Shape,
    catalog: Catalog,
  ) {
    const { min, max } = shapeBounds(shape, catalog);
    this.isFlat = isFlat(shape);
    this.centre = new Vec3(...min).add(new Vec3(...max)).scale(0.5);
    this.half = new Vec3(...max).subtract(this.centre);
    this.#local = shapeMatrix(shape);
    this.#local.set(transformPoint(this.#local, this.centre).toJSON(), 9);
  }

  /** Follows the entity's world matrix, given without its translation. */
  turn(basis: Matrix = NO_TURN): this {
    const { axes, scale, half, isFlat } = this;
    const { type } = this.shape;
    multiply(basis, this.#local, product);
    this.ox = product[9];
    this.oy = product[10];
    this.oz = product[11];
    if (isFlat) {
      product[2] = product[5] = product[6] = product[7] = 0;
      product[8] = 1;
    }
    splitAxes(product, axes, scale);

    let x = Math.abs(half.x * scale.x);
    let y = Math.abs(half.y * scale.y);
    let z = isFlat ? 0 : Math.abs(half.z * scale.z);
    const radius = type === "sphere" ? Math.max(x, y, z) : type === "capsule" ? Math.max(x, z) : 0;
    if (radius > 0) {
      x = z = 0;
      y = Math.max(0, y - radius);
    }
    const yAxis = nearestAxis(axes, 1, -1);
    const xAxis = nearestAxis(axes, 0, yAxis);
    upright[xAxis] = x;
    upright[yAxis] = y;
    upright[3 - xAxis - yAxis] = z;
    this.radius = radius;
    this.hx = upright[0];
    this.hy = upright[1];
    this.hz = isFlat ? DEPTH : upright[2];
    this.ex = radius + reachAlong(0, axes, x, y, z);
    this.ey = radius + reachAlong(1, axes, x, y, z);
    this.ez = isFlat ? DEPTH : radius + reachAlong(2, axes, x, y, z);

    const isBoxy = (type === "box" || type === "ramp") && isWhole(axes[xAxis]);
    this.isUpright = type === "sphere" || ((isBoxy || type === "capsule") && isWhole(axes[3 + yAxis]));
    this.isPlain = this.isUpright && type === "box";
    this.slope = undefined;
    if (type === "ramp" && x > 0 && y > 0) {
      const normal: [number, number, number] = [0, 0, 0];
      const length = Math.sqrt(x * x + y * y);
      normal[xAxis] = (-y / length) * Math.sign(axes[xAxis] * scale.x);
      normal[yAxis] = (x / length) * Math.sign(axes[3 + yAxis]);
      this.slope = { normal, along: 3 - xAxis - yAxis };
    }
    return this;
  }

  /** The rotation, rounded to quarter turns. */
  uprightAxes(): Matrix {
    const yAxis = nearestAxis(this.axes, 1, -1);
    const xAxis = nearestAxis(this.axes, 0, yAxis);
    const entries = [xAxis, 3 + yAxis, 9 - xAxis - yAxis];
    return this.axes.map((value, entry) => (entries.includes(entry) ? Math.sign(value) || 1 : 0));
  }
}
