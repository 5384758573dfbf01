import { Color, Matrix4, SRGBColorSpace, type Vector3 } from "three";
import type { Entity } from "../../../../engine/core/entity.ts";
import { transformPoint } from "../../../../engine/core/matrix.ts";
import { isPlain, type Plain } from "../../../../engine/core/values.ts";
import { type Triple, Vec3 } from "../../../../engine/core/vector.ts";
import { Collider } from "../../../../engine/physics/components.ts";
import { type Form, shapeMatrix } from "../../../../engine/physics/form.ts";
import { formOf } from "../../../../engine/physics/limits.ts";
import { hueOf, outlineOf } from "../../../../engine/physics/outline.ts";
import { withMembers } from "../../../../engine/physics/shape-edits.ts";
import { isArcade } from "../../../state/physics.ts";
import { useScene } from "../../../state/scene.ts";
import type { FieldHandle, Pen } from "../pen.ts";
import { defineGizmo } from "./gizmo.ts";

const SMALLEST = 0.01;
const SIDES = [
  ["Left", "Right"],
  ["Bottom", "Top"],
  ["Back", "Front"],
];

/** A hand is no more exact, and the Inspector has room for no more. */
function short(length: number): number {
  return Number(length.toPrecision(3));
}

function along(axis: number, length: number): Triple {
  return [axis === 0 ? length : 0, axis === 1 ? length : 0, axis === 2 ? length : 0];
}

/** Each side moves alone: the one across from it stays where it is. `resize` gives the members for a new length. */
function sideHandles(
  { shape, half }: Form,
  axis: number,
  least: number,
  resize: (length: number) => Plain,
): FieldHandle[] {
  const reach = half.toJSON()[axis];
  return [-1, 1].map((side, at) => ({
    label: `${SIDES[axis][at]} side`,
    at: along(axis, side * reach),
    along: along(axis, 1),
    drag(to: Vector3): Plain {
      const length = Math.max(least, short(to.getComponent(axis) * side + reach));
      const centre = new Vec3(...along(axis, side * (length / 2 - reach)));
      return { ...resize(length), offset: transformPoint(shapeMatrix(shape), centre).toJSON() };
    },
  }));
}

function radiusHandles({ shape, scale }: Form, axes: number[]): FieldHandle[] {
  // A round shape takes the largest of its entity's scales.
  const scales = scale.toJSON().map(Math.abs);
  const largest = Math.max(...axes.map((axis) => scales[axis]));
  return axes.flatMap((axis) =>
    [-1, 1].map((side) => ({
      label: "Radius",
      at: along(axis, (side * shape.radius * largest) / scales[axis]),
      along: along(axis, 1),
      drag: (to: Vector3) => ({
        radius: Math.max(SMALLEST, short((side * to.getComponent(axis) * scales[axis]) / largest)),
      }),
    })),
  );
}

function cornerHandles({ shape }: Form): FieldHandle[] {
  const points = shape.points.map((point) => point.toJSON());
  return points.flatMap(([x, y], at): FieldHandle[] => {
    const [nextX, nextY] = points[(at + 1) % points.length];
    return [
      { label: "Corner", at: [x, y, 0], drag: (to) => ({ points: points.with(at, [to.x, to.y]) }) },
      {
        label: "New corner",
        at: [(x + nextX) / 2, (y + nextY) / 2, 0],
        drag: (to) => ({ points: points.toSpliced(at + 1, 0, [to.x, to.y]) }),
      },
    ];
  });
}

/** In the shape's own space. Their `drag` gives members of the shape. */
function handlesOf(form: Form): FieldHandle[] {
  const { type, size, radius } = form.shape;
  const axes = form.isFlat ? [0, 1] : [0, 1, 2];
  if (type === "polygon") return cornerHandles(form);
  if (type === "sphere") return radiusHandles(form, axes);
  if (type === "capsule") {
    const across = axes.filter((axis) => axis !== 1);
    return [...radiusHandles(form, across), ...sideHandles(form, 1, radius * 2, (height) => ({ height }))];
  }
  if (type !== "box" && type !== "ramp") return [];
  return axes.flatMap((axis) =>
    sideHandles(form, axis, SMALLEST, (length) => ({ size: size.toJSON().with(axis, length) })),
  );
}

/** From the shape's own space to the world, as the back end has it. */
function frameOf(form: Form, entity: Entity): Matrix4 {
  const m = isArcade() ? form.uprightAxes() : form.axes;
  const { x, y, z } = entity.transform.worldPosition;
  return new Matrix4()
    .set(m[0], m[3], m[6], x + form.ox, m[1], m[4], m[7], y + form.oy, m[2], m[5], m[8], z + form.oz, 0, 0, 0, 1)
    .multiply(new Matrix4().makeScale(...form.scale.toJSON()))
    .multiply(new Matrix4().makeTranslation(-form.centre.x, -form.centre.y, -form.centre.z));
}

function drawOutline(pen: Pen, form: Form, entity: Entity): void {
  pen.matrix = new Matrix4().makeTranslation(...entity.transform.worldPosition.toJSON());
  const ends = outlineOf(form, isArcade());
  for (let at = 0; at < ends.length; at += 2) pen.line([ends[at], ends[at + 1]]);
}

export const colliderGizmo = defineGizmo(Collider, {
  drawsForChildren: true,
  draw(pen, { shapes }, entity) {
    const given = useScene.getState().scene?.records.get(entity.id)?.components?.collider?.shapes;
    const stored = shapes.map((_, at): Plain => (Array.isArray(given) && isPlain(given[at]) ? given[at] : {}));
    for (const [index, shape] of shapes.entries()) {
      if (shape.type === "polygon" && shape.points.length < 3) continue;
      const form = formOf(entity, shape);
      pen.color = new Color().setHSL(hueOf(index), 0.85, 0.48, SRGBColorSpace).getStyle();
      drawOutline(pen, form, entity);
      pen.matrix = frameOf(form, entity);
      if (pen.matrix.determinant() === 0) continue;
      for (const handle of handlesOf(form)) {
        pen.handle({
          ...handle,
          drag: (to) => ({ shapes: stored.with(index, withMembers(stored[index], handle.drag(to))) }),
        });
      }
    }
  },
});
