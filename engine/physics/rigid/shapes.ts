// Forms as Rapier's shapes, and the questions about them that upright geometry cannot answer.

import {
  Ball,
  Capsule,
  Compound,
  ConvexPolyhedron,
  Cuboid,
  Ray,
  type Rotation,
  RoundCuboid,
  type Shape,
  TriMesh,
  TriMeshFlags,
} from "@dimforge/rapier3d-deterministic-compat";
import { ShapeUtils, Vector2 } from "three";
import { type Matrix, quaternionOf, transformPoint } from "../../core/matrix.ts";
import { type Triple, Vec3, type XYZ } from "../../core/vector.ts";
import { Part } from "../actor.ts";
import type { Form } from "../form.ts";
import { type Geometry, isPoint, uprightGeometry } from "../geometry.ts";
import { profileOf, stretchOf } from "../outline.ts";
import { type CollisionMeshes, usesMesh } from "./meshes.ts";

export const ORIGIN: XYZ = { x: 0, y: 0, z: 0 };
const NO_ROTATION: Rotation = { x: 0, y: 0, z: 0, w: 1 };
const Y_TO_Z: Rotation = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };

/** Rapier's sums break down on shapes with no thickness. */
const THINNEST = 0.0005;
/** Gaps are exact up to this. */
const NEAR = 0.05;

export function rotationOf(axes: Matrix): Rotation {
  const [x, y, z, w] = quaternionOf(axes);
  return { x, y, z, w };
}

/** Half the depth at which a 2D shape is never easier to leave along z than within its plane. */
export function slabDepth({ half, scale }: Form): number {
  return 2 * Math.max(Math.abs(half.x * scale.x), half.y * scale.y, THINNEST);
}

/** Rapier builds a shape anew for every question, which is slow for a mesh. The collector frees this one instead. */
function kept(shape: Shape): Shape {
  const raw = Object.assign(shape.intoRaw(), { free() {} });
  return Object.assign(shape, { intoRaw: () => raw });
}

function extruded(corners: readonly (readonly [number, number])[], depth: number): Shape {
  return new ConvexPolyhedron(Float32Array.from(corners.flatMap(([x, y]) => [x, y, depth, x, y, -depth])));
}

function polygon(corners: [number, number][], depth: number): Shape | undefined {
  const points = corners.map(([x, y]) => new Vector2(x, y));
  const turns = points.map((_, at) => ShapeUtils.area([0, 1, 2].map((step) => points[(at + step) % points.length])));
  const isConvex = turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
  const pieces = (isConvex ? [[...points.keys()]] : ShapeUtils.triangulateShape([...points], []))
    .filter((piece) => Math.abs(ShapeUtils.area(piece.map((at) => points[at]))) > THINNEST ** 2)
    .map((piece) =>
      extruded(
        piece.map((at) => corners[at]),
        depth,
      ),
    );
  if (pieces.length < 2) return pieces[0];
  return new Compound(
    pieces,
    pieces.map(() => ORIGIN),
    pieces.map(() => NO_ROTATION),
  );
}

export class RapierGeometry implements Geometry {
  readonly #kept = new WeakMap<Form, { scale: Vec3; byDepth: Map<number, Shape | undefined> }>();

  constructor(private readonly meshes: CollisionMeshes) {}

  /** Around the form's centre, before its rotation. A 2D one gets `depth` each way. Undefined if it has no extent. */
  build(form: Form, depth: number, isLong: boolean = false): Shape | undefined {
    const { shape, half, scale, radius, isFlat } = form;
    const thick = (size: number): number => Math.max(THINNEST, Math.abs(size));
    const [x, y, z] = [thick(half.x * scale.x), thick(half.y * scale.y), isFlat ? depth : thick(half.z * scale.z)];
    if (radius > 0) {
      const stretch = stretchOf(form);
      if (isLong && stretch === 0) return new Compound([new Capsule(depth, radius)], [ORIGIN], [Y_TO_Z]);
      if (isLong) return new RoundCuboid(THINNEST, stretch, depth, thick(radius - THINNEST));
      return stretch > 0 ? new Capsule(stretch, radius) : new Ball(radius);
    }
    if (shape.type === "ramp" || shape.type === "polygon") return polygon(profileOf(form), z);
    if (!usesMesh(shape)) return new Cuboid(x, y, z);
    const triangles = this.meshes.find(shape.mesh);
    if (!triangles?.indices.length) return undefined;
    const [centre, factor] = [form.centre.toJSON(), scale.toJSON()];
    const points = Float32Array.from(triangles.positions, (value, at) => (value - centre[at % 3]) * factor[at % 3]);
    // A body needs an inside, to have mass and to rest on other meshes.
    if (shape.type === "mesh" && !(form instanceof Part && form.actor.isFree)) {
      return new TriMesh(points, triangles.indices, TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED);
    }
    return Math.min(x, y, z) > THINNEST ? new ConvexPolyhedron(points) : new Cuboid(x, y, z);
  }

  gap(a: Form, b: Form, from: XYZ, normal: Vec3): number {
    if (a.isUpright && b.isUpright) return uprightGeometry.gap(a, b, from, normal);
    const other = this.#shapeOf(b, a);
    const at = a.isFlat || b.isFlat ? { x: from.x, y: from.y, z: 0 } : from;
    if (isPoint(a))
      return !(other instanceof TriMesh) && other?.containsPoint(ORIGIN, rotationOf(b.axes), at) ? -NEAR : NEAR;
    const contact =
      other && this.#shapeOf(a, b)?.contactShape(at, rotationOf(a.axes), other, ORIGIN, rotationOf(b.axes), NEAR);
    if (contact) normal.copy(contact.normal2);
    return contact?.distance ?? Infinity;
  }

  cast(a: Form, b: Form, from: XYZ, move: XYZ, normal: Vec3): number {
    if (a.isUpright && b.isUpright) return uprightGeometry.cast(a, b, from, move, normal);
    const other = this.#shapeOf(b, a);
    const depth = a.isFlat || b.isFlat ? 0 : 1;
    const [at, way] = [new Vec3(from.x, from.y, from.z * depth), new Vec3(move.x, move.y, move.z * depth)];
    const [length, rotation] = [way.length(), rotationOf(b.axes)];
    if (!other || length < 1e-9) return Infinity;
    way.normalize();
    if (isPoint(a)) {
      const hit = other.castRayAndGetNormal(new Ray(at, way), ORIGIN, rotation, length, true);
      if (hit) normal.copy(hit.normal).scale(way.dot(hit.normal) > 0 ? -1 : 1);
      return hit ? hit.timeOfImpact / length : Infinity;
    }
    const hit = this.#shapeOf(a, b)?.castShape(
      at,
      rotationOf(a.axes),
      way,
      other,
      ORIGIN,
      rotation,
      ORIGIN,
      0,
      length,
      false,
    );
    if (!hit) return Infinity;
    normal.copy(transformPoint(b.axes, hit.normal2));
    normal.set(normal.x, normal.y, normal.z * depth).normalize();
    return normal.dot(way) < 0 ? Math.min(1, hit.time_of_impact / length) : Infinity;
  }

  edgesOf(form: Form): Triple[] | undefined {
    const shape = usesMesh(form.shape) ? this.#shapeOf(form, form) : undefined;
    if (!(shape instanceof TriMesh || shape instanceof ConvexPolyhedron)) return undefined;
    const { vertices, indices } =
      shape instanceof TriMesh ? shape : (ConvexPolyhedron.fromRawShape(shape.intoRaw()) as TriMesh);
    const corner = (at: number): Triple => [vertices[at * 3], vertices[at * 3 + 1], vertices[at * 3 + 2]];
    return [...indices].flatMap((index, at) => [corner(index), corner(indices[at % 3 === 2 ? at - 2 : at + 1])]);
  }

  /** Shapes are compared at the same z, so a 2D one need only be as deep as what it meets. */
  #shapeOf(form: Form, meets: Form): Shape | undefined {
    const isLong = form.isFlat && !meets.isFlat && !isPoint(meets);
    let depth = 1;
    while (form.isFlat && depth < slabDepth(form) + (isLong ? 2 * meets.ez : 0)) depth *= 2;
    let entry = this.#kept.get(form);
    if (!entry || !sameScale(entry.scale, form.scale)) {
      entry = { scale: form.scale.clone(), byDepth: new Map() };
      this.#kept.set(form, entry);
    }
    const key = isLong ? -depth : depth;
    if (!entry.byDepth.has(key)) {
      const shape = this.build(form, depth, isLong);
      entry.byDepth.set(key, shape && kept(shape));
    }
    return entry.byDepth.get(key);
  }
}

/** Turning leaves noise in the last bits of a scale, far below what Rapier's 32-bit numbers hold. */
function sameScale(a: Vec3, b: Vec3): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z) < 1e-12;
}
