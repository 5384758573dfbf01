import { Color, Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { Plain } from "../../../engine/core/values.ts";
import type { Triple, XYZ } from "../../../engine/core/vector.ts";

export type Point = Triple | XYZ;
export type Axis = 0 | 1 | 2;

/** A dot that edits a component's fields when dragged. The drag is one undo step. */
export interface FieldHandle {
  /** For the tooltip and the undo step. */
  label: string;
  at: Point;
  /** The direction in which it slides. Without one it moves in the plane of the pen's x and y. */
  along?: Point;
  /** Takes where it has been dragged to, in the pen's space, and returns the fields to set, as files store them. */
  drag(to: Vector3): Plain;
}

const CIRCLE_STEPS = 48;

export function toVector(point: Point): Vector3 {
  return "x" in point ? new Vector3(point.x, point.y, point.z) : new Vector3(...point);
}

/** Draws lines over the scene for one frame. */
export class Pen {
  color = "#ffffff";
  /** From the pen's space to the world. */
  matrix = new Matrix4();
  /** The ends of each line in the world, and their colours. */
  readonly positions: number[] = [];
  readonly colors: number[] = [];
  readonly handles: (FieldHandle & { matrix: Matrix4; color: string })[] = [];

  /** From here on, lengths are metres whatever the entity's scale. */
  dropScale(): void {
    const [position, rotation] = [new Vector3(), new Quaternion()];
    this.matrix.decompose(position, rotation, new Vector3());
    this.matrix = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1));
  }

  /** From here on, points are in the world. */
  useWorld(): void {
    this.matrix = new Matrix4();
  }

  /** Calls `draw` with the pen moved, and turned by degrees as a transform is. */
  within(position: Point, rotation: Point, draw: () => void): void {
    const outer = this.matrix;
    const turn = new Euler().setFromVector3(toVector(rotation).multiplyScalar(MathUtils.DEG2RAD), "YXZ");
    this.matrix = new Matrix4().makeRotationFromEuler(turn).setPosition(toVector(position)).premultiply(outer);
    draw();
    this.matrix = outer;
  }

  /** Joins each point to the next. */
  line(points: readonly Point[]): void {
    const { r, g, b } = new Color(this.color);
    let previous: Vector3 | undefined;
    for (const point of points) {
      const next = toVector(point).applyMatrix4(this.matrix);
      if (previous) {
        this.positions.push(previous.x, previous.y, previous.z, next.x, next.y, next.z);
        this.colors.push(r, g, b, r, g, b);
      }
      previous = next;
    }
  }

  loop(points: readonly Point[]): void {
    this.line([...points, ...points.slice(0, 1)]);
  }

  /** Around an axis. Angles start from the next axis (x after z) and turn towards the one after that. */
  circle(centre: Point, axis: Axis, radius: number, fromDegrees = 0, toDegrees = 360): void {
    const pointAt = (_: unknown, step: number): Vector3 => {
      const angle = MathUtils.lerp(fromDegrees, toDegrees, step / CIRCLE_STEPS) * MathUtils.DEG2RAD;
      return new Vector3()
        .setComponent((axis + 1) % 3, Math.cos(angle) * radius)
        .setComponent((axis + 2) % 3, Math.sin(angle) * radius)
        .add(toVector(centre));
    };
    this.line(Array.from({ length: CIRCLE_STEPS + 1 }, pointAt));
  }

  sphere(centre: Point, radius: number): void {
    for (const axis of [0, 1, 2] as const) this.circle(centre, axis, radius);
  }

  /** Two rings of points, each joined to its like in the other. */
  prism(near: readonly Point[], far: readonly Point[]): void {
    this.loop(near);
    this.loop(far);
    for (const [at, corner] of near.entries()) this.line([corner, far[at]]);
  }

  box(centre: Point, size: Point): void {
    const { x, y, z } = toVector(size);
    const face = (depth: number): Vector3[] => rectangle(x, y, depth).map((corner) => corner.add(toVector(centre)));
    this.prism(face(z / 2), face(-z / 2));
  }

  handle(handle: FieldHandle): void {
    this.handles.push({ ...handle, matrix: this.matrix, color: this.color });
  }
}

/** The corners of a rectangle around the z axis. */
export function rectangle(width: number, height: number, z: number): Vector3[] {
  const [x, y] = [width / 2, height / 2];
  return [new Vector3(-x, -y, z), new Vector3(x, -y, z), new Vector3(x, y, z), new Vector3(-x, y, z)];
}
