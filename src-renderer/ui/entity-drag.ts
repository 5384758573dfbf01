import type { DragEvent } from "react";

const TYPE = "application/x-diorama-entities";

export function startEntityDrag(event: DragEvent, ids: readonly string[]): void {
  event.dataTransfer.setData(TYPE, JSON.stringify(ids));
}

/** Props that make an element take entities dragged from the Hierarchy. */
export function entityDropTarget(onDrop: (ids: string[], event: DragEvent) => void): {
  onDragOver(event: DragEvent): void;
  onDrop(event: DragEvent): void;
} {
  const hasEntities = (event: DragEvent): boolean => event.dataTransfer.types.includes(TYPE);
  return {
    onDragOver(event) {
      if (hasEntities(event)) event.preventDefault();
    },
    onDrop(event) {
      if (!hasEntities(event)) return;
      event.preventDefault();
      event.stopPropagation();
      onDrop(JSON.parse(event.dataTransfer.getData(TYPE)), event);
    },
  };
}
