import "./ui-mode.css";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { type Box, contains, type Rect } from "../../../../engine/ui/boxes.ts";
import { isWithin } from "../../../../engine/ui/focus.ts";
import { selectEntities, useSelection } from "../../../state/selection.ts";
import { holdsMod } from "../../../ui/command.ts";
import { dragEdit } from "../../../ui/fields/drag-edit.ts";
import { useSight } from "../sight.ts";
import { move, reorder, type Span, snap, startOf } from "./edits.ts";
import { Handles } from "./Handles.tsx";
import { useShownScreen } from "./mode.ts";

/** In the view's pixels. */
const SNAP_REACH = 5;
const NUDGES: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

type Pointed = Pick<PointerEvent, "clientX" | "clientY">;

function placeOf({ x, y, width, height }: Rect, zoom: number): Record<string, number> {
  return { left: x * zoom, top: y * zoom, width: width * zoom, height: height * zoom };
}

/** Lies over the game's screen in UI mode, and selects, moves and sizes its elements. */
export function UiEditor(): ReactNode {
  const screen = useShownScreen((state) => state.screen);
  const ids = useSelection(({ entities }) => entities);
  const [hovered, setHovered] = useState<string>();
  const [guides, setGuides] = useState<(number | undefined)[]>([]);
  if (!screen) return null;
  const { frame, boxes } = screen;
  const zoom = frame.width / screen.width;
  const selected = boxes.filter(({ entity }) => ids.includes(entity.id));
  const outermost = (chosen: Box[]): Box[] => chosen.filter((box) => !chosen.some((top) => isWithin(box.parent, top)));

  const pointIn = (view: Element, { clientX, clientY }: Pointed): [number, number] => {
    const { x, y } = view.getBoundingClientRect();
    return [(clientX - x - frame.left) / zoom, (clientY - y - frame.top) / zoom];
  };
  const boxesAt = (event: PointerEvent): Box[] => {
    const point = pointIn(event.currentTarget, event);
    const locked = useSight.getState().sight?.sets.locked;
    return boxes.filter(({ rect, entity }) => contains(rect, ...point) && !locked?.[entity.slot]);
  };

  const dragInLayout = (view: Element, id: string, event: Pointed): void => {
    const box = useShownScreen.getState().screen?.boxes.find(({ entity }) => entity.id === id);
    const [x, y] = pointIn(view, event);
    // Only where it would then lie under the pointer, or a small element would hop over a large one and back.
    const place = box?.parent?.children.find(({ rect }) => {
      const [width, height] = [Math.min(rect.width, box.rect.width), Math.min(rect.height, box.rect.height)];
      const left = rect.x + (rect.x > box.rect.x ? rect.width - width : 0);
      const top = rect.y + (rect.y > box.rect.y ? rect.height - height : 0);
      return box.parent?.layout?.direction === "column"
        ? y >= top && y < top + height
        : contains({ ...rect, x: left, width }, x, y);
    });
    if (box && place && place !== box) reorder(box, place);
  };

  const onPress = (press: PointerEvent): void => {
    if (press.button !== 0) return;
    const view = press.currentTarget;
    const under = boxesAt(press);
    const top = under.at(-1);
    if (press.shiftKey) {
      const id = top?.entity.id;
      if (id) selectEntities(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
      return;
    }
    // A drag takes what is selected, even by a child. A click goes on to the child.
    const grabbed = under.findLast((box) => selected.includes(box) && box.element.stretch !== "both") ?? top;
    const moved = grabbed && selected.includes(grabbed) ? outermost(selected) : grabbed ? [grabbed] : [];
    if (!grabbed || !selected.includes(grabbed)) selectEntities(moved.map(({ entity }) => entity.id));
    if (!grabbed || !top) return;
    const starts = moved.map((box) => startOf(box, screen));
    const { spans, rooms } = startOf(grabbed, screen);
    const peers = boxes.filter((box) => box.parent === grabbed.parent && !moved.includes(box));
    const lines = rooms.map((room, axis) => [room, ...peers.map(({ at, size }): Span => [at[axis], size[axis]])]);
    const onMove = (event: globalThis.PointerEvent): void => {
      if (grabbed.parent?.layout) {
        dragInLayout(view, grabbed.entity.id, event);
        return;
      }
      const by = [(event.clientX - press.clientX) / zoom, (event.clientY - press.clientY) / zoom];
      const snaps = spans.map(([start, length], axis) =>
        holdsMod(event) ? undefined : snap([start + by[axis], length], lines[axis], SNAP_REACH / zoom),
      );
      setGuides(snaps.map((found) => found?.at));
      move(
        starts,
        by.map((distance, axis) => distance + (snaps[axis]?.by ?? 0)),
      );
    };
    dragEdit(press, onMove, () => selectEntities([top.entity.id]));
  };

  const onKey = (event: KeyboardEvent): void => {
    const nudge = NUDGES[event.key]?.map((way) => way * (event.shiftKey ? 10 : 1));
    const starts = outermost(selected).map((box) => startOf(box, screen));
    if (nudge) move(starts, nudge);
  };

  const hint = boxes.find(({ entity }) => entity.id === hovered);
  return (
    <div
      className="ui-editor"
      role="application"
      aria-label="UI editor"
      tabIndex={-1}
      onPointerDown={onPress}
      onPointerMove={(event) => setHovered(event.buttons ? undefined : boxesAt(event).at(-1)?.entity.id)}
      onPointerLeave={() => setHovered(undefined)}
      onPointerUp={() => setGuides([])}
      onKeyDown={onKey}
    >
      <div className="ui-screen" style={frame}>
        {boxes.length === 0 && <p className="viewport-readout">Choose Add ▸ UI to put text or a button here.</p>}
        {hint && <div className="ui-outline" style={placeOf(hint.rect, zoom)} />}
        {selected.map(({ entity, rect }) => (
          <div key={entity.id} className="ui-outline" data-selected style={placeOf(rect, zoom)} />
        ))}
        {guides[0] !== undefined && <div className="ui-guide" style={{ left: guides[0] * zoom, height: "100%" }} />}
        {guides[1] !== undefined && <div className="ui-guide" style={{ top: guides[1] * zoom, width: "100%" }} />}
        {selected.length === 1 && <Handles box={selected[0]} screen={screen} zoom={zoom} />}
      </div>
    </div>
  );
}
