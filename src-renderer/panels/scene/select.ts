import { Box2, type Box3, Matrix4, Vector2, Vector3 } from "three";
import type { Entity } from "../../../engine/core/entity.ts";
import { ownerOf } from "../../../engine/document/entity-edits.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import { useMarks } from "./marks.ts";
import { matrixOf, type Sight } from "./sight.ts";
import type { Drag, ViewPointer } from "./tool.ts";

/** `icon` is the id of the entity whose icon was clicked. Shift or Mod adds to the selection, or takes away. */
export function selectAt(
  sight: Sight,
  { x, y, shift, mod }: ViewPointer,
  { icon, keepsOnMiss }: { icon?: string; keepsOnMiss: boolean },
): void {
  const { entities } = useSelection.getState();
  const { records } = sight.scene.document;
  const hit = icon ?? sight.entityAt(x, y)?.id;
  if (hit === undefined) {
    if (!shift && !mod && !keepsOnMiss) selectEntities([]);
    return;
  }
  // The first click takes the whole instance, and the next the part under the pointer.
  const owner = ownerOf(records, hit);
  const isInside = entities.some((id) => ownerOf(records, id) === owner);
  if (!shift && !mod) selectEntities([isInside ? hit : owner]);
  else {
    const id = isInside && !entities.includes(owner) ? hit : owner;
    selectEntities(entities.includes(id) ? entities.filter((other) => other !== id) : [...entities, id]);
  }
}

/** Those mostly inside the box, covered or not. So a box drawn on a floor leaves the floor alone. */
function entitiesIn(sight: Sight, box: Box2): string[] {
  const { renderer, view, sets, world } = sight;
  const [matrix, point] = [new Matrix4(), new Vector3()];
  const holdsMiddleOf = (entity: Entity, { min, max }: Box3): boolean => {
    matrixOf(entity, matrix);
    for (let corner = 0; corner < 8; corner++) {
      const part = (axis: "x" | "y" | "z", bit: number): number =>
        min[axis] + (max[axis] - min[axis]) * (corner & bit ? 0.75 : 0.25);
      const at = view.project(point.set(part("x", 1), part("y", 2), part("z", 4)).applyMatrix4(matrix));
      if (!at || !box.containsPoint(at)) return false;
    }
    return true;
  };
  renderer.prepare();
  const ids = useMarks.getState().icons.flatMap(({ id, at }) => (box.containsPoint(at) ? id : []));
  for (const entity of world.entities.values()) {
    const bounds = !sets.hidden[entity.slot] && !sets.locked[entity.slot] && renderer.ownBoundsOf(entity);
    if (bounds && holdsMiddleOf(entity, bounds)) ids.push(sight.scene.recordedAt(entity).id);
  }
  return ids.map((id) => ownerOf(sight.scene.document.records, id));
}

/** Shift adds to the selection, and Mod takes away. */
export function selectByBox(sight: Sight, start: ViewPointer): Drag {
  const boxTo = (end: ViewPointer): Box2 => new Box2().setFromPoints([start, end].map(({ x, y }) => new Vector2(x, y)));
  return {
    move(pointer) {
      const { min, max } = boxTo(pointer);
      useMarks.setState({ box: { left: min.x, top: min.y, width: max.x - min.x, height: max.y - min.y } });
    },
    release(pointer) {
      const { entities } = useSelection.getState();
      const inside = new Set(entitiesIn(sight, boxTo(pointer)));
      if (pointer.mod) selectEntities(entities.filter((id) => !inside.has(id)));
      else selectEntities([...new Set([...(pointer.shift ? entities : []), ...inside])]);
    },
  };
}
