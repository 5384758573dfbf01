// Fits new shapes to what their entity shows. Only the editor imports it.

import type { Entity } from "../core/entity.ts";
import { invert, multiply, transformPoint } from "../core/matrix.ts";
import { isPlain, type Plain, runningValues } from "../core/values.ts";
import { type Triple, Vec3 } from "../core/vector.ts";
import { Mesh } from "../render/mesh.ts";
import type { Bounds } from "../render/mesh-format.ts";
import { framesOf } from "../render/sheet.ts";
import { quadOf } from "../sprite/look.ts";
import { Sprite } from "../sprite/sprite.ts";
import { shapeFields } from "./fields.ts";
import { isFlat, shapeBounds } from "./form.ts";
import { type Figure, fitShape, withMembers } from "./shape-edits.ts";

function around(points: readonly Triple[]): Bounds {
  const extreme = (pick: (a: number, b: number) => number): Triple =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

function ownFigure(entity: Entity): Figure | undefined {
  const { catalog } = entity.game.resources;
  const mesh = entity.game.store(Mesh).rows.get(entity)?.mesh;
  if (mesh)
    return { ...shapeBounds(runningValues(shapeFields, { type: "mesh", mesh }), catalog), isSprite: false, mesh };
  const sprite = entity.game.store(Sprite).rows.get(entity);
  if (!sprite) return undefined;
  const sheet = framesOf(catalog, sprite.image);
  const { left, bottom, width, height } = quadOf(
    sheet,
    sheet.animations[sprite.clip]?.frames[0] ?? sprite.frame,
    sprite,
  );
  return {
    ...around([
      [left, bottom, 0],
      [left + width, bottom + height, 0],
    ]),
    isSprite: true,
  };
}

/** Its own mesh or sprite, or else all those below it, as for a placed model. */
export function figureOf(entity: Entity): Figure | undefined {
  const own = ownFigure(entity);
  if (own) return own;
  const toOwn = invert(entity.transform.worldMatrix);
  let isSprite = true;
  const corners = entity.game.world.subtree(entity).flatMap((below) => {
    const figure = ownFigure(below);
    if (!figure) return [];
    isSprite &&= figure.isSprite;
    const matrix = multiply(toOwn, below.transform.worldMatrix);
    const pick = (corner: number, axis: number): number => (corner & (1 << axis) ? figure.max : figure.min)[axis];
    return Array.from({ length: 8 }, (_, at) =>
      transformPoint(matrix, new Vec3(pick(at, 0), pick(at, 1), pick(at, 2))).toJSON(),
    );
  });
  return corners.length > 0 ? { ...around(corners), isSprite } : undefined;
}

function shapesIn({ shapes }: Plain): Plain[] {
  return Array.isArray(shapes) ? shapes.map((shape) => (isPlain(shape) ? shape : {})) : [{}];
}

/** A shape of another type in the place of an old one. A hull or mesh has no place of its own, and follows the entity. */
function retyped(entity: Entity, old: Plain, shape: Plain): Plain {
  const previous = runningValues(shapeFields, old);
  if ([old.type, shape.type].some((type) => type === "hull" || type === "mesh")) {
    const figure = figureOf(entity);
    return figure ? fitShape(shape, figure, true) : shape;
  }
  const { min, max } = shapeBounds(previous, entity.game.resources.catalog);
  const moved = (corner: Triple): Triple => new Vec3(...corner).add(previous.offset).toJSON();
  const fitted = fitShape(shape, { min: moved(min), max: moved(max), isSprite: isFlat(previous) }, true);
  return withMembers(fitted, { rotation: old.rotation });
}

/** Takes a collider's stored values around an edit, and sizes a shape that the edit added or gave another type. */
export function fitNewShapes(entity: Entity, before: Plain | undefined, after: Plain): Plain {
  const [old, shapes] = [before ? shapesIn(before) : [], shapesIn(after)];
  if (shapes.length === old.length + 1 && Object.keys(shapes[old.length]).length === 0) {
    const figure = figureOf(entity);
    return figure ? { ...after, shapes: shapes.with(-1, fitShape({}, figure, false)) } : after;
  }
  // Reordering changes the type at two places or more.
  const [at, another] = [...shapes.keys()].filter((at) => (shapes[at].type ?? "box") !== (old[at]?.type ?? "box"));
  if (shapes.length !== old.length || at === undefined || another !== undefined) return after;
  return { ...after, shapes: shapes.with(at, retyped(entity, old[at], shapes[at])) };
}
