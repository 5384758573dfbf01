// Changes to a shape as files store it, for the editor's handles and for fitting.

import type { AssetRef } from "../core/assets.ts";
import { isEqual } from "../core/equal.ts";
import { type Plain, runningValues } from "../core/values.ts";
import { Vec3 } from "../core/vector.ts";
import type { Bounds } from "../render/mesh-format.ts";
import { type Shape, shapeFields } from "./fields.ts";

/** What an entity shows, in its own space. */
export interface Figure extends Bounds {
  isSprite: boolean;
  /** The entity's own mesh. */
  mesh?: AssetRef;
}

/** A plane has no height, and a body needs some to stay on the right side of it. */
const THINNEST = 0.02;

const TYPE_FOR_MESH: Readonly<Record<string, Shape["type"]>> = {
  "builtin/sphere": "sphere",
  "builtin/capsule": "capsule",
};

function rounded(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(rounded);
  return typeof value === "number" ? Math.round(value * 1e4) / 1e4 + 0 : value;
}

/** Numbers are rounded to a tenth of a millimetre, and defaults are left out. */
export function withMembers(shape: Plain, members: Plain): Plain {
  const changed = { ...shape };
  for (const [name, value] of Object.entries(members)) {
    changed[name] = rounded(value);
    if (value === undefined || isEqual(changed[name], shapeFields[name as keyof Shape].default)) delete changed[name];
  }
  return changed;
}

/** Gives a shape the place and size of a figure. Unless it keeps its type, it gets the one that suits. */
export function fitShape(shape: Plain, { min, max, isSprite, mesh }: Figure, keepsType: boolean): Plain {
  const { type: given, flat } = runningValues(shapeFields, shape);
  const type = keepsType ? given : (TYPE_FOR_MESH[mesh?.asset ?? ""] ?? given);
  const size = new Vec3(...max).subtract(new Vec3(...min));
  const centre = new Vec3(...min).add(size, 0.5);
  const isFlat = isSprite || (keepsType && flat);
  const depth = isFlat ? 0 : size.z;
  const unset = { rotation: undefined, size: undefined, radius: undefined, height: undefined, points: undefined };
  const base = withMembers(shape, {
    ...unset,
    type,
    flat: isFlat,
    offset: centre.toJSON(),
    mesh: undefined,
    scale: undefined,
  });
  switch (type) {
    case "sphere":
      return withMembers(base, { radius: Math.max(size.x, size.y, depth) / 2 });
    case "capsule":
      return withMembers(base, { radius: Math.min(size.y, Math.max(size.x, depth)) / 2, height: size.y });
    case "polygon": {
      const [x, y] = [size.x / 2, size.y / 2];
      return withMembers(base, {
        points: [-1, 1].flatMap((side) => [
          [side * x, side * y],
          [-side * x, side * y],
        ]),
      });
    }
    case "hull":
    case "mesh":
      return withMembers(base, mesh ? { mesh, offset: undefined } : { scale: size.toJSON() });
    default: {
      // The thickness goes behind the face that shows, so that things rest on what is drawn.
      const sides = size.toJSON().map((side) => Math.max(side, THINNEST));
      const offset = sides.map((side, axis) => (isFlat && axis === 2 ? 0 : max[axis] - side / 2));
      return withMembers(base, { offset, size: isFlat ? sides.with(2, 1) : sides });
    }
  }
}
