import { type DragEvent, useEffect, useRef, useState } from "react";
import type { Place } from "../../state/tree-edits.ts";
import { assetDropTarget } from "../../ui/asset-drag.ts";
import { entityDropTarget, startEntityDrag } from "../../ui/entity-drag.ts";
import { DROPPABLE } from "../scene/drops.ts";
import type { Outliner } from "./outliner.ts";

const OPEN_AFTER_MS = 700;

/** Where a drag would land. Without an id, below all rows. */
export interface DropMark {
  id?: string;
  side: "above" | "inside" | "below";
}

export function rowIdOf({ target }: { target: EventTarget }): string | undefined {
  return (target as Element).closest<HTMLElement>("[data-row]")?.dataset.row;
}

function markOf(event: DragEvent): DropMark {
  const row = (event.target as Element).closest("[data-row]")?.getBoundingClientRect();
  const share = row ? (event.clientY - row.top) / row.height : 0.5;
  return { id: rowIdOf(event), side: share < 0.25 ? "above" : share > 0.75 ? "below" : "inside" };
}

function placeOf(outliner: Outliner, { id, side }: DropMark): Place {
  const { source } = outliner;
  if (id === undefined || side === "inside") return { parent: id };
  if (side === "below" && outliner.isOpen(id)) return { parent: id, before: source.childrenOf(id)[0] };
  const parent = source.parentOf(id);
  const siblings = source.childrenOf(parent);
  return { parent, before: side === "above" ? id : siblings[siblings.indexOf(id) + 1] };
}

type Handlers = Record<
  "onDragStart" | "onDragOver" | "onDragLeave" | "onDragEnd" | "onDrop",
  (event: DragEvent) => void
>;

/** Lets rows be dragged among each other, and assets be dropped on them. */
export function useTreeDrops(outliner: Outliner): { mark?: DropMark; handlers: Handlers } {
  const [mark, setMark] = useState<DropMark>();
  // A drag's data cannot be read until it is dropped.
  const dragged = useRef<readonly string[]>([]);
  const { edits } = outliner.source;
  const hovered = mark?.side === "inside" ? mark.id : undefined;
  useEffect(() => {
    if (hovered === undefined || outliner.isOpen(hovered) !== false) return;
    const timer = setTimeout(() => outliner.setOpen(hovered, true), OPEN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [hovered, outliner]);

  const assets = assetDropTarget(DROPPABLE, (entry, event) => edits?.dropAsset(entry, rowIdOf(event)));
  const entities = entityDropTarget((ids, event) => {
    edits?.move(ids, placeOf(outliner, markOf(event)));
    outliner.source.select([...ids]);
  });
  const clear = (): void => setMark(undefined);
  const handlers: Handlers = {
    onDragStart(event) {
      const id = rowIdOf(event);
      dragged.current = id === undefined ? [] : outliner.along(id);
      startEntityDrag(event, dragged.current);
    },
    onDragOver(event) {
      if (!edits) return;
      assets.onDragOver(event);
      const next: DropMark = event.defaultPrevented ? { id: rowIdOf(event), side: "inside" } : markOf(event);
      if (edits.canMove(dragged.current, placeOf(outliner, next))) entities.onDragOver(event);
      if (!event.defaultPrevented) clear();
      else if (next.id !== mark?.id || next.side !== mark?.side) setMark(next);
    },
    onDragLeave({ currentTarget, relatedTarget }) {
      if (!currentTarget.contains(relatedTarget as Node | null)) clear();
    },
    onDragEnd: clear,
    onDrop(event) {
      clear();
      assets.onDrop(event);
      entities.onDrop(event);
    },
  };
  return { mark, handlers };
}
