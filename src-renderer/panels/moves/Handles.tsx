// The parts of the picture that can be dragged: boxes, and the points where projectiles and effects appear.

import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from "react";
import type { Box } from "../../../engine/fighting/boxes.ts";
import type { Move } from "../../../engine/fighting/definition.ts";
import { covers } from "../../../engine/fighting/move-fields.ts";
import { inspectMove, type MoveItem } from "../../state/move-editor.ts";
import { dragEdit } from "../../ui/fields/drag-edit.ts";
import { TEXT_BOXES } from "../../ui/typing.ts";
import { ALL_EDGES, type Edge, GRID, GRIPS, moveEdges, snap } from "./box-drags.ts";
import { changeItem } from "./item-edits.ts";
import type { Sight } from "./move-stage.ts";
import { isSameItem, itemsOf, spanOf, titleOf } from "./tracks.ts";
import { useMoveView } from "./view-state.ts";

const ARROWS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function styleOf({ minX, maxX, minY, maxY }: Box, { left, top, scale }: Sight): Record<string, number> {
  return {
    left: (minX - left) * scale,
    top: (top - maxY) * scale,
    width: (maxX - minX) * scale,
    height: (maxY - minY) * scale,
  };
}

interface HandleProps {
  move: Move;
  item: MoveItem;
  sight: Sight;
  frame: number;
  isSelected: boolean;
}

function Handle({ move, item, sight, frame, isSelected }: HandleProps): ReactNode {
  const title = titleOf(move, item);
  const box = item.list === "boxes" ? move.boxes[item.index] : undefined;
  const { x = 0, y = 0 } = move[item.list][item.index] as { x?: number; y?: number };
  const button = useRef<HTMLButtonElement>(null);
  // So that the arrow keys move a box that has just been drawn or duplicated.
  useEffect(() => {
    const isInUse = document.activeElement?.closest(`.move-timeline, input, select, ${TEXT_BOXES}`);
    if (isSelected && !isInUse) button.current?.focus({ preventScroll: true });
  }, [isSelected]);
  const shift = (edges: readonly Edge[], dx: number, dy: number): void =>
    changeItem(`${edges === ALL_EDGES ? "Move" : "Resize"} ${title}`, item, (stored) => ({
      ...stored,
      ...(box ? moveEdges(box, edges, dx, dy) : { x: x + dx, y: y + dy }),
    }));
  const press = (event: PointerEvent, edges: readonly Edge[]): void => {
    // Shift draws a new box over this one.
    if (event.button !== 0 || event.shiftKey) return;
    event.stopPropagation();
    useMoveView.setState({ isPlaying: false });
    inspectMove({ item });
    dragEdit(event, (to) =>
      shift(
        edges,
        snap((to.clientX - event.clientX) / sight.scale, to),
        snap((event.clientY - to.clientY) / sight.scale, to),
      ),
    );
  };
  const nudge = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = event.altKey ? 1 : GRID;
    shift(event.shiftKey ? GRIPS["top front"] : ALL_EDGES, arrow[0] * step, arrow[1] * step);
  };
  return (
    <button
      ref={button}
      type="button"
      className={box ? "move-box" : "move-point"}
      style={styleOf(box ?? { minX: x, maxX: x, minY: y, maxY: y }, sight)}
      data-track={box?.type ?? item.list}
      data-absent={!covers(spanOf(move, item), frame) || undefined}
      aria-label={title}
      aria-pressed={isSelected}
      onFocus={() => isSelected || inspectMove({ item })}
      onPointerDown={(event) => press(event, ALL_EDGES)}
      onKeyDown={nudge}
    >
      {box &&
        Object.entries(GRIPS).map(([name, edges]) => (
          <i key={name} data-grip={name} onPointerDown={(event) => press(event, edges)} />
        ))}
    </button>
  );
}

/** Those of this frame, and the selected one wherever it is. */
export function Handles(props: { move: Move; selected?: MoveItem; sight: Sight; frame: number }): ReactNode {
  const { move, selected, sight, frame } = props;
  const area = ({ index }: MoveItem): number => {
    const { minX, maxX, minY, maxY } = move.boxes[index];
    return (maxX - minX) * (maxY - minY);
  };
  // Small boxes lie over large ones, so that each can be reached.
  const boxes = itemsOf(move, "boxes").sort((a, b) => area(b) - area(a));
  return [...boxes, ...itemsOf(move, "projectiles"), ...itemsOf(move, "effects")].map((item) => {
    const isSelected = isSameItem(selected, item);
    return (
      (isSelected || covers(spanOf(move, item), frame)) && (
        <Handle key={`${item.list} ${item.index}`} {...{ move, item, sight, frame, isSelected }} />
      )
    );
  });
}
