import type { PointerEvent, ReactNode } from "react";
import { ANCHORS, anchorShare } from "../../../../engine/canvas/anchors.ts";
import type { Box } from "../../../../engine/ui/boxes.ts";
import { dragEdit } from "../../../ui/fields/drag-edit.ts";
import { reanchor, resize, startOf } from "./edits.ts";
import type { ShownScreen } from "./mode.ts";

/** In the view's pixels. */
const ANCHOR_INSET = 12;
const CURSORS = ["nwse", "ns", "nesw", "ew"];

/** The handles that size an element, and the nine dots that choose its anchor. */
export function Handles({ box, screen, zoom }: { box: Box; screen: ShownScreen; zoom: number }): ReactNode {
  const start = startOf(box, screen);
  const isInLayout = box.parent?.layout !== undefined;
  const room = box.parent?.rect ?? { x: 0, y: 0, width: screen.width, height: screen.height };
  const inset = (length: number, share: number): number => length * zoom * share + ANCHOR_INSET * (1 - 2 * share);
  return ANCHORS.map((anchor, at) => {
    const [across, down] = [anchorShare(anchor, 0), anchorShare(anchor, 1)];
    const sides = [across * 2 - 1, down * 2 - 1];
    const { x, y, width, height } = box.rect;
    const onResize = (press: PointerEvent): void => {
      press.stopPropagation();
      dragEdit(press, ({ clientX, clientY }) =>
        resize(start, sides, [(clientX - press.clientX) / zoom, (clientY - press.clientY) / zoom], isInLayout),
      );
    };
    return (
      <div key={anchor}>
        {!isInLayout && (
          <button
            type="button"
            className="ui-anchor"
            title={`Anchor ${anchor}`}
            aria-pressed={anchor === start.anchor}
            style={{ left: room.x * zoom + inset(room.width, across), top: room.y * zoom + inset(room.height, down) }}
            onPointerDown={(press) => press.stopPropagation()}
            onClick={() => reanchor(start, anchor)}
          />
        )}
        {anchor !== "center" && !sides.some((side, axis) => side && start.stretched[axis]) && (
          <div
            className="ui-handle"
            data-handle={anchor}
            style={{
              left: (x + width * across) * zoom,
              top: (y + height * down) * zoom,
              cursor: `${CURSORS[Math.min(at, 8 - at)]}-resize`,
            }}
            onPointerDown={onResize}
          />
        )}
      </div>
    );
  });
}
