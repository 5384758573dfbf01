// From the pointer's way to a move, a turn or a change of size.

import { MathUtils, type Quaternion, Ray, Vector2, Vector3 } from "three";
import { Physics } from "../../../engine/physics/components.ts";
import { Sprite } from "../../../engine/sprite/sprite.ts";
import { Tilemap } from "../../../engine/tilemap/tilemap.ts";
import { editScene, shownRecords } from "../../state/scene-actions.ts";
import { useMarks } from "./marks.ts";
import { useViewOptions } from "./options.ts";
import type { Sight } from "./sight.ts";
import type { Drag, ViewPointer } from "./tool.ts";
import { applyMove, type Move, rotate, scale, subjectsOf, translate } from "./transform-edits.ts";
import { meetLine, meetPlane, unitAxis } from "./viewpoint.ts";

/** Where the gizmo stands and how it is turned. */
export interface Frame {
  pivot: Vector3;
  turn: Quaternion;
  axes: readonly Vector3[];
}

export const GIZMO_PIXELS = 84;

/** Mod does the opposite of the snapping switch. */
export function snapped(value: number, step: number, { mod }: ViewPointer): number {
  return useViewOptions.getState().snaps !== mod && step > 0 ? Math.round(value / step) * step : value;
}

const short = (value: number): string => String(Number(value.toFixed(2)) + 0);

function dragging(sight: Sight, label: string, step: (pointer: ViewPointer) => [Move, string] | undefined): Drag {
  const subjects = subjectsOf(sight.sets.movable, shownRecords);
  return {
    move(pointer) {
      const [move, text = ""] = step(pointer) ?? [];
      if (!move) return;
      editScene(label, (draft) => applyMove(draft, shownRecords, subjects, move));
      useMarks.setState({ readout: { text, x: pointer.x, y: pointer.y } });
    },
  };
}

function sharedPivot({ pivot }: Frame): Vector3 | undefined {
  return useViewOptions.getState().eachInPlace ? undefined : pivot;
}

/** Along one of the frame's axes, in the plane of two, or with all three across the view. */
export function moveDrag(sight: Sight, { pivot, axes }: Frame, free: readonly number[], start: ViewPointer): Drag {
  const { view } = sight;
  const normal = free.length === 2 ? axes[3 - free[0] - free[1]] : view.forward;
  const meet = ({ ray }: ViewPointer): Vector3 | undefined =>
    free.length === 1 ? meetLine(ray, pivot, axes[free[0]]) : meetPlane(ray, pivot, normal);
  const from = meet(start);
  const bounds = free.length === 3 && !view.pose.is2d ? sight.boundsBelow(sight.sets.movable) : undefined;
  const base = pivot.clone().setY(bounds && !bounds.isEmpty() ? bounds.min.y : pivot.y);
  return dragging(sight, "Move", (pointer) => {
    const { moveStep, isLocal, snapsToSurface } = useViewOptions.getState();
    if (free.length === 3 && !view.pose.is2d && snapsToSurface !== pointer.shift) {
      const point = sight.surfaceOn(pointer.ray, sight.sets.selected) ?? view.onGrid(pointer.ray);
      point.set(snapped(point.x, moveStep, pointer), point.y, snapped(point.z, moveStep, pointer));
      return [translate(point.sub(base)), "On the surface"];
    }
    const moved = from && meet(pointer)?.sub(from);
    if (!moved) return undefined;
    const by = new Vector3();
    const slides = free.filter((axis) => free.length < 3 || Math.abs(axes[axis].dot(normal)) < 0.9999);
    const lengths = slides.map((axis) => {
      // World axes snap to the grid's lines, and local ones in steps from the start.
      const offset = isLocal ? 0 : pivot.dot(axes[axis]);
      const length = snapped(moved.dot(axes[axis]) + offset, moveStep, pointer) - offset;
      by.addScaledVector(axes[axis], length);
      return short(length);
    });
    return [translate(by), `${lengths.join(", ")} m`];
  });
}

export function rotateDrag(sight: Sight, frame: Frame, axis: Vector3, start: ViewPointer): Drag {
  const { pivot } = frame;
  const { view } = sight;
  const sightLine = view.directionTo(pivot);
  // A ring seen from its edge is rolled like a wheel.
  const tangent = axis.clone().cross(sightLine).negate().transformDirection(view.camera.matrixWorldInverse);
  const isEdgeOn = Math.abs(axis.dot(sightLine)) < 0.25;
  let arm = meetPlane(start.ray, pivot, axis)?.sub(pivot);
  let radians = 0;
  return dragging(sight, "Rotate", (pointer) => {
    if (isEdgeOn) radians = (tangent.x * (pointer.x - start.x) - tangent.y * (pointer.y - start.y)) / GIZMO_PIXELS;
    else {
      const next = meetPlane(pointer.ray, pivot, axis)?.sub(pivot);
      if (arm && next) radians += Math.atan2(arm.clone().cross(next).dot(axis), arm.dot(next));
      arm = next ?? arm;
    }
    const degrees = Number(
      snapped(radians * MathUtils.RAD2DEG, useViewOptions.getState().angleStep, pointer).toFixed(2),
    );
    return [rotate(axis, degrees, sharedPivot(frame)), `${short(degrees)}°`];
  });
}

/** Along one axis, or evenly along several. */
export function scaleDrag(sight: Sight, frame: Frame, free: readonly number[], start: ViewPointer): Drag {
  const { pivot, axes, turn } = frame;
  const outwards = free.reduce((sum, axis) => sum.add(axes[axis]), new Vector3()).normalize();
  const reachOf = ({ ray }: ViewPointer): number | undefined =>
    meetLine(ray, pivot, outwards)?.sub(pivot).dot(outwards);
  const from = reachOf(start);
  return dragging(sight, "Scale", (pointer) => {
    const pixels = new Vector2(pointer.x - start.x, start.y - pointer.y);
    const wanted =
      free.length === 3 ? 2 ** ((pixels.x + pixels.y) / GIZMO_PIXELS) : (reachOf(pointer) ?? Number.NaN) / (from ?? 0);
    const factor = Number(snapped(wanted, useViewOptions.getState().scaleStep, pointer).toFixed(3));
    // A scale of 0 could never be dragged back.
    if (!Number.isFinite(factor) || factor === 0) return undefined;
    const factors = new Vector3(...[0, 1, 2].map((axis) => (free.includes(axis) ? factor : 1)));
    return [scale(factors, turn, sharedPivot(frame)), `× ${short(factor)}`];
  });
}

/** Lets each selected entity fall until its bounds rest on what is below it, or on the ground. */
export function dropToSurface(sight: Sight): void {
  const { records } = sight.scene;
  const { movable, selected, hidden } = sight.sets;
  const subjects = subjectsOf(movable, records);
  const falls = new Map(
    subjects.map((subject, at) => {
      const bounds = sight.boundsBelow([movable[at]]);
      if (bounds.isEmpty()) bounds.expandByPoint(subject.origin);
      const top = bounds.getCenter(new Vector3()).setY(bounds.max.y + 0.01);
      const down = unitAxis(1).negate();
      // Tiles and sprites are seen edge on from above, so only their colliders can be met.
      const flat = sight.scene.game
        .use(Physics)
        .raycastAll(top, down)
        .find(
          ({ entity }) => !selected[entity.slot] && !hidden[entity.slot] && (entity.has(Tilemap) || entity.has(Sprite)),
        );
      const heights = [sight.surfaceOn(new Ray(top, down), selected), flat?.point].flatMap((point) => point?.y ?? []);
      return [subject, (heights.length > 0 ? Math.max(...heights) : 0) - bounds.min.y];
    }),
  );
  editScene("Drop to Surface", (draft) =>
    applyMove(draft, records, subjects, (subject) => translate(new Vector3(0, falls.get(subject), 0))(subject)),
  );
}
