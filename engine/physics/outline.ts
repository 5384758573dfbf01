// The lines that show a shape, for the game's overlay and the Scene view alike.

import { cos, sin } from "../core/trig.ts";
import type { Triple } from "../core/vector.ts";
import type { Form } from "./form.ts";

const ARC_STEPS = 16;

/** Joins each point to the next, and the last to the first. */
function loop(points: readonly Triple[]): Triple[] {
  return points.flatMap((point, at) => [point, points[(at + 1) % points.length]]);
}

function prism(corners: readonly (readonly [number, number])[], halfDepth: number): Triple[] {
  const at = (z: number): Triple[] => corners.map(([x, y]) => [x, y, z]);
  if (halfDepth === 0) return loop(at(0));
  const [front, back] = [at(halfDepth), at(-halfDepth)];
  return [...loop(front), ...loop(back), ...front.flatMap((point, index) => [point, back[index]])];
}

/** Two half circles, `stretch` above and below the centre. */
function stadium(radius: number, stretch: number): Triple[] {
  const top = Array.from({ length: ARC_STEPS + 1 }, (_, step): Triple => {
    const angle = (step / ARC_STEPS) * Math.PI;
    return [cos(angle) * radius, sin(angle) * radius + stretch, 0];
  });
  return loop([...top, ...top.map(([x, y]): Triple => [-x, -y, 0])]);
}

function rounded(radius: number, stretch: number, isFlat: boolean): Triple[] {
  const side = stadium(radius, stretch);
  if (isFlat) return side;
  const rings = [...new Set([stretch, -stretch])].flatMap((y) => stadium(radius, 0).map(([x, z]): Triple => [x, y, z]));
  return [...side, ...side.map(([x, y]): Triple => [0, y, x]), ...rings];
}

/** The corners of a box, ramp or polygon, seen from the front, around its centre. */
export function profileOf({ shape, half, centre, scale }: Form): [number, number][] {
  if (shape.type === "polygon")
    return shape.points.map(({ x, y }) => [(x - centre.x) * scale.x, (y - centre.y) * scale.y]);
  const [x, y] = [half.x * scale.x, half.y * scale.y];
  const corners: [number, number][] = [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
  return shape.type === "ramp" ? corners.slice(0, 3) : corners;
}

/** Half the straight part of a capsule. */
export function stretchOf({ hx, hy, hz, isFlat }: Form): number {
  return Math.max(hx, hy, isFlat ? 0 : hz);
}

/**
 * Pairs of points, from the entity's position along the world's axes. `isArcade` shows the upright shape that the arcade
 * back end uses. `edges` are the lines of a mesh, in the shape's own turn; without them it is shown as its box.
 */
export function outlineOf(form: Form, isArcade: boolean, edges?: readonly Triple[]): Triple[] {
  const { shape, isFlat, radius, ox, oy, oz } = form;
  const axes = isArcade ? form.uprightAxes() : form.axes;
  const depth = isFlat ? 0 : form.half.z * form.scale.z;
  const isBoxed = isArcade && shape.type === "polygon";
  const profile = profileOf(isBoxed ? ({ ...form, shape: { ...shape, type: "box" } } as Form) : form);
  const lines = edges ?? (radius > 0 ? rounded(radius, stretchOf(form), isFlat) : prism(profile, depth));
  return lines.map(([x, y, z]) => [
    ox + axes[0] * x + axes[3] * y + axes[6] * z,
    oy + axes[1] * x + axes[4] * y + axes[7] * z,
    oz + axes[2] * x + axes[5] * y + axes[8] * z,
  ]);
}

/** A hue from 0 to 1. Steps of the golden ratio keep neighbours far apart. */
export function hueOf(number: number): number {
  return (0.38 + number * 0.618034) % 1;
}
