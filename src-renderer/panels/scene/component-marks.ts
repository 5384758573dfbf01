// Runs the component gizmos: their icons, their lines, and the handles that edit their fields.

import { FileQuestionMark } from "lucide-react";
import { Vector3 } from "three";
import type { Entity } from "../../../engine/core/entity.ts";
import type { Field, Range } from "../../../engine/core/field.ts";
import { clamp } from "../../../engine/core/scalar.ts";
import { runningValues } from "../../../engine/core/values.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { editScene } from "../../state/scene-actions.ts";
import { useSelection } from "../../state/selection.ts";
import { emptyInstancesIn } from "./empty-instances.ts";
import type { ComponentGizmo } from "./gizmos/gizmo.ts";
import * as gizmos from "./gizmos/index.ts";
import { type EntityIcon, type Grip, square } from "./marks.ts";
import { useViewOptions } from "./options.ts";
import { type Pen, toVector } from "./pen.ts";
import { matrixOf, type Sight } from "./sight.ts";
import type { ViewPointer } from "./tool.ts";
import { meetLine, meetPlane } from "./viewpoint.ts";

const GIZMOS: readonly ComponentGizmo[] = Object.values(gizmos);
const PLAIN_COLOR = "#e8ecf5";
/** More than these would be clutter, and slow. */
const MAX = { icons: 150, drawings: 200, withHandles: 8, bounds: 500 };

function isShown({ active, slot }: Entity, { sets }: Sight): boolean {
  return active && !sets.hidden[slot];
}

export function iconsIn(sight: Sight): EntityIcon[] {
  const { view, sets, scene } = sight;
  const found = new Map<Entity, EntityIcon & { depth: number }>();
  const point = new Vector3();
  const add = (entity: Entity, name: string, icon: EntityIcon["icon"], color = PLAIN_COLOR): void => {
    const { id, slot } = entity;
    if (!isShown(entity, sight) || sets.locked[slot] || found.has(entity)) return;
    const at = view.project(point.setFromMatrixPosition(matrixOf(entity)));
    if (!at || at.x < 0 || at.y < 0 || at.x > view.width || at.y > view.height) return;
    found.set(entity, { id, name, icon, color, at, isSelected: sets.selected[slot] === 1, depth: view.depthOf(point) });
  };
  for (const { entity, label, color } of emptyInstancesIn(scene)) add(entity, label, FileQuestionMark, color);
  for (const { type, icon, color } of GIZMOS) {
    if (icon)
      for (const [entity, values] of scene.game.store(type).rows)
        add(entity, entity.name, icon(values), color?.(values));
  }
  return [...found.values()].sort((a, b) => b.depth - a.depth).slice(-MAX.icons);
}

export function drawPlaceholders(sight: Sight, pen: Pen): void {
  const shown = emptyInstancesIn(sight.scene).filter(({ entity }) => isShown(entity, sight));
  for (const { entity, color } of shown.slice(0, MAX.bounds)) {
    Object.assign(pen, { color, matrix: matrixOf(entity) });
    // The instance's scale suits a model whose size is unknown.
    pen.dropScale();
    pen.box([0, 0, 0], [1, 1, 1]);
  }
}

/** Keeps dragged numbers short, and within their field's range. */
function tidy(field: Field | undefined, value: unknown): unknown {
  const { min = -Infinity, max = Infinity, integer } = (field ?? {}) as Range;
  if (Array.isArray(value)) return value.map((part) => tidy(field, part));
  return typeof value === "number" ? clamp(Number(value.toFixed(integer ? 0 : 3)), min, max) + 0 : value;
}

function gripOf(
  sight: Sight,
  handle: Pen["handles"][number],
  { type }: ComponentGizmo,
  id: string,
): Omit<Grip, "key"> | undefined {
  const { matrix, label, color } = handle;
  const origin = toVector(handle.at).applyMatrix4(matrix);
  const at = sight.view.project(origin);
  if (!at || matrix.determinant() === 0) return undefined;
  const direction = toVector(handle.along ?? [0, 0, 1]).transformDirection(matrix);
  const meet = ({ ray }: ViewPointer): Vector3 | undefined =>
    (handle.along ? meetLine : meetPlane)(ray, origin, direction);
  const press: Grip["press"] = (start) => {
    const from = meet(start);
    return {
      move(pointer) {
        const moved = from && meet(pointer)?.sub(from);
        if (!moved) return;
        const { snaps, moveStep } = useViewOptions.getState();
        const step = moved.add(origin).applyMatrix4(matrix.clone().invert()).sub(toVector(handle.at));
        if (snaps !== pointer.mod) step.divideScalar(moveStep).round().multiplyScalar(moveStep);
        const values = Object.entries(handle.drag(step.add(toVector(handle.at))));
        editScene(`Set ${label}`, (draft) => {
          for (const [name, value] of values) setField(draft, id, type, name, tidy(type.fields[name], value));
        });
      },
    };
  };
  return { label, color, solid: square(at, 3.5), press };
}

/** Draws the gizmos of what is selected, and returns their handles. */
export function drawComponents(sight: Sight, pen: Pen): Grip[] {
  const { scene, sets, world } = sight;
  const chosen = new Set(useSelection.getState().entities);
  const trees = chosen.size > 0 ? sight.selectedTrees() : [];
  const grips: Grip[] = [];
  for (const gizmo of GIZMOS) {
    const { type } = gizmo;
    const { rows } = scene.game.store(type);
    const shows = (entity: Entity): boolean =>
      rows.has(entity) && !sets.hidden[entity.slot] && (gizmo.drawsForChildren || chosen.has(entity.id));
    for (const entity of gizmo.draw && rows.size > 0 ? trees.filter(shows).slice(0, MAX.drawings) : []) {
      const { id, slot } = entity;
      const values = runningValues(type.fields, scene.records.get(id)?.components?.[type.name], world.byId);
      const color = gizmo.color?.(values) ?? PLAIN_COLOR;
      Object.assign(pen, { color, matrix: matrixOf(entity) });
      gizmo.draw?.(pen, values, entity);
      const hasHandles = chosen.has(id) && chosen.size <= MAX.withHandles && !sets.locked[slot];
      for (const [index, handle] of pen.handles.splice(0).entries()) {
        const grip = hasHandles && gripOf(sight, handle, gizmo, id);
        if (grip) grips.push({ ...grip, key: `${type.name} ${index} ${id}` });
      }
    }
  }
  return grips;
}

/** Boxes what is selected or, with no selection, what is nearest to the middle of the view. */
export function drawBounds(sight: Sight, pen: Pen): void {
  const { renderer, sets, view, world } = sight;
  const [target, point] = [new Vector3(...view.pose.target), new Vector3()];
  const hasSelection = useSelection.getState().entities.length > 0;
  const boxed = (hasSelection ? sight.selectedTrees() : [...world.entities.values()]).flatMap((entity) => {
    const bounds = !sets.hidden[entity.slot] && renderer.ownBoundsOf(entity);
    return bounds ? { entity, bounds, away: point.setFromMatrixPosition(matrixOf(entity)).distanceTo(target) } : [];
  });
  for (const { entity, bounds } of boxed.sort((a, b) => a.away - b.away).slice(0, MAX.bounds)) {
    Object.assign(pen, { color: "#5fe3d0", matrix: matrixOf(entity) });
    pen.box(bounds.getCenter(new Vector3()), bounds.getSize(new Vector3()));
  }
}
