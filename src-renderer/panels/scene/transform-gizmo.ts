// The shapes of the move, rotate and scale handles. They keep their size on screen.

import { Quaternion, type Vector2, Vector3 } from "three";
import { quaternionOf, unscaled } from "../../../engine/core/matrix.ts";
import { disc, type Grip, pathThrough, square } from "./marks.ts";
import { type GizmoMode, useTools, useViewOptions } from "./options.ts";
import type { Sight } from "./sight.ts";
import type { Drag, ViewPointer } from "./tool.ts";
import { type Frame, GIZMO_PIXELS, moveDrag, rotateDrag, scaleDrag } from "./transform-drags.ts";
import { unitAxis } from "./viewpoint.ts";

const AXES = [0, 1, 2];
const COLORS = AXES.map((axis) => `var(--gizmo-${"xyz"[axis]})`);
const NEUTRAL = "#f2f4f9";
const RING_STEPS = 64;

/** From lengths along directions, with 1 for the gizmo's size, to pixels. */
type Place = (...parts: [direction: Vector3, length: number][]) => Vector2 | undefined;

function frameOf({ sets: { movable }, world: { transforms } }: Sight, mode: GizmoMode): Frame {
  const [pivot, origin] = [new Vector3(), new Vector3()];
  for (const { slot } of movable) pivot.add(origin.fromArray(transforms.worldMatrix(slot), 9));
  // A transform can only be scaled along its own axes.
  const isLocal = useViewOptions.getState().isLocal || mode === "scale";
  const turn = new Quaternion(...(isLocal ? quaternionOf(unscaled(transforms.worldMatrix(movable[0].slot))) : []));
  return {
    pivot: pivot.divideScalar(movable.length),
    turn,
    axes: AXES.map((axis) => unitAxis(axis).applyQuaternion(turn)),
  };
}

function arrowhead(centre: Vector2, tip: Vector2): string {
  const along = tip.clone().sub(centre).normalize();
  const corner = (ahead: number, aside: number): Vector2 =>
    tip
      .clone()
      .addScaledVector(along, ahead)
      .add({ x: -along.y * aside, y: along.x * aside });
  return `${pathThrough([corner(13, 0), corner(-1, 5.5), corner(-1, -5.5)])}z`;
}

function straightGrips(sight: Sight, frame: Frame, place: Place, centre: Vector2, isMove: boolean): Grip[] {
  const { axes, pivot } = frame;
  const sightLine = sight.view.directionTo(pivot);
  const facing = axes.map((axis) => axis.dot(sightLine));
  const grip = (free: number[], color: string, shape: Partial<Grip>): Grip => {
    const label = `${isMove ? "Move" : "Scale"} ${free.map((axis) => "XYZ"[axis]).join("")}`;
    const press: Grip["press"] = (start) => (isMove ? moveDrag : scaleDrag)(sight, frame, free, start);
    return { key: label, label, color, ...shape, press };
  };
  const planes = AXES.filter((axis) => Math.abs(facing[axis]) > 0.2).map((normal) => {
    const [a, b] = AXES.filter((axis) => axis !== normal);
    const corner = (u: number, v: number): Vector2 | undefined => place([axes[a], u], [axes[b], v]);
    const area = `${pathThrough([corner(0.28, 0.28), corner(0.5, 0.28), corner(0.5, 0.5), corner(0.28, 0.5)])}z`;
    return grip([a, b], COLORS[normal], { area });
  });
  const arms = AXES.toSorted((a, b) => facing[b] - facing[a]).flatMap((axis) => {
    const tip = place([axes[axis], 1]);
    if (!tip || Math.abs(facing[axis]) > 0.98) return [];
    const line = pathThrough([place([axes[axis], 0.18]), tip]);
    return grip([axis], COLORS[axis], { line, solid: isMove ? arrowhead(centre, tip) : square(tip, 5) });
  });
  return [...planes, ...arms, grip(AXES, NEUTRAL, { solid: isMove ? disc(centre, 4.5) : square(centre, 5) })];
}

function ringGrips(sight: Sight, frame: Frame, place: Place, centre: Vector2): Grip[] {
  const { axes, pivot } = frame;
  const { view } = sight;
  const sightLine = view.directionTo(pivot);
  const grip = (label: string, color: string, axis: Vector3, line: string): Grip => ({
    key: label,
    label,
    color,
    line,
    press: (start) => rotateDrag(sight, frame, axis, start),
  });
  const rings = (view.pose.is2d ? [2] : AXES).map((axis) => {
    const points = Array.from({ length: RING_STEPS + 1 }, (_, step) => {
      const arm = axes[(axis + 1) % 3].clone().applyAxisAngle(axes[axis], (step / RING_STEPS) * 2 * Math.PI);
      // Only the near half, or the three would be a tangle.
      return arm.dot(sightLine) < 0.15 ? place([arm, 1]) : undefined;
    });
    return grip(`Rotate ${"XYZ"[axis]}`, COLORS[axis], axes[axis], pathThrough(points));
  });
  if (view.pose.is2d) return rings;
  return [grip("Rotate in View", NEUTRAL, view.forward.clone().negate(), disc(centre, GIZMO_PIXELS * 1.2)), ...rings];
}

export function transformGrips(sight: Sight): Grip[] {
  if (sight.sets.movable.length === 0) return [];
  const { mode } = useTools.getState();
  const { view } = sight;
  const frame = frameOf(sight, mode);
  const centre = view.project(frame.pivot);
  if (!centre) return [];
  const size = GIZMO_PIXELS * view.metresPerPixel(frame.pivot);
  const place: Place = (...parts) =>
    view.project(
      parts.reduce((point, [way, length]) => point.addScaledVector(way, length * size), frame.pivot.clone()),
    );
  return mode === "rotate"
    ? ringGrips(sight, frame, place, centre)
    : straightGrips(sight, frame, place, centre, mode === "translate");
}

/** In 2D, what is selected moves when it is dragged itself. */
export function carryDrag(sight: Sight, start: ViewPointer): Drag | undefined {
  const { sets, view } = sight;
  if (!view.pose.is2d || start.shift || useTools.getState().mode !== "translate" || sets.movable.length === 0)
    return undefined;
  const slot = sight.entityAt(start.x, start.y)?.slot;
  return slot && sets.selected[slot] ? moveDrag(sight, frameOf(sight, "translate"), AXES, start) : undefined;
}
