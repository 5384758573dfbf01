import type { Stop } from "../../../engine/core/signal.ts";
import { beginGesture, cancelGesture, endGesture } from "../../state/history.ts";
import { holdsMod } from "../../ui/command.ts";
import { useMarks } from "./marks.ts";
import { navigate, zoomToCursor } from "./navigation.ts";
import { selectAt, selectByBox } from "./select.ts";
import type { Sight } from "./sight.ts";
import { type Drag, useViewportTool, type ViewPointer } from "./tool.ts";
import { carryDrag } from "./transform-gizmo.ts";

const CLICK_SLACK = 4;

export function pointerOf(
  sight: Sight,
  event: Pick<MouseEvent, "clientX" | "clientY" | "shiftKey" | "ctrlKey" | "metaKey">,
): ViewPointer {
  const { left, top } = sight.renderer.gl.domElement.getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top];
  return { x, y, ray: sight.view.rayAt(x, y), shift: event.shiftKey, mod: holdsMod(event) };
}

/** What the left button does: the tool's work, or else a handle's, or else selecting. */
function pressLeft(sight: Sight, target: Element, start: ViewPointer): Drag | undefined {
  const { tool } = useViewportTool.getState();
  if (tool) return tool.press(start);
  const key = target.closest("[data-grip]")?.getAttribute("data-grip");
  const icon = target.closest("[data-entity]")?.getAttribute("data-entity") ?? undefined;
  const grip = useMarks.getState().grips.find((shown) => shown.key === key);
  const drag = grip ? grip.press(start) : (carryDrag(sight, start) ?? selectByBox(sight, start));
  useMarks.setState({ held: grip?.key });
  return {
    ...drag,
    release(pointer, isClick) {
      // A click goes through a handle, so that what it covers can still be selected.
      if (isClick) selectAt(sight, start, { icon, keepsOnMiss: grip !== undefined });
      else drag?.release?.(pointer, isClick);
    },
  };
}

/** Turns an element's pointer events into drags. `onHover` is told where the pointer is, if it is inside. */
export function listenToPointer(element: HTMLElement, sight: Sight, onHover: (pointer?: ViewPointer) => void): Stop {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  let current: { drag: Drag; start: ViewPointer; edits: boolean; waitsToMove: boolean; hasMoved: boolean } | undefined;
  let last: ViewPointer;
  let holdsSpace = false;

  const end = (closeGesture: () => void): void => {
    const ended = current;
    current = undefined;
    if (!ended) return;
    if (ended.edits) closeGesture();
    ended.drag.finish?.();
    element.removeAttribute("data-takes-keys");
    useMarks.setState({ held: undefined, readout: undefined, box: undefined });
  };
  const onPress = (event: PointerEvent): void => {
    if (current) return;
    element.focus({ preventScroll: true });
    const start = pointerOf(sight, event);
    last = start;
    const cameraDrag = navigate(event, start, sight.view, holdsSpace);
    if (!cameraDrag && event.button !== 0) return;
    if (!cameraDrag) beginGesture();
    const drag = cameraDrag ?? pressLeft(sight, event.target as Element, start) ?? {};
    const waitsToMove = !cameraDrag && !useViewportTool.getState().tool;
    current = { drag, start, edits: !cameraDrag, waitsToMove, hasMoved: false };
    element.setPointerCapture(event.pointerId);
    // Keeps W and E from choosing tools in flight, and Undo from cutting a drag in two.
    element.setAttribute("data-takes-keys", "");
  };
  const onMove = (event: PointerEvent): void => {
    const pointer = pointerOf(sight, event);
    onHover(pointer);
    if (!current) return;
    last = pointer;
    current.hasMoved ||= Math.hypot(pointer.x - current.start.x, pointer.y - current.start.y) > CLICK_SLACK;
    if (current.hasMoved || !current.waitsToMove) current.drag.move?.(pointer);
  };
  const release = (pointer: ViewPointer): void => {
    try {
      current?.drag.release?.(pointer, !current.hasMoved);
    } finally {
      end(endGesture);
    }
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.code === "Space") holdsSpace = event.type === "keydown";
    if (event.key === "Escape" && event.type === "keydown") end(cancelGesture);
  };
  const onBlur = (): void => {
    holdsSpace = false;
    // The button's release may never arrive, and what was done so far must be kept.
    release(last);
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    zoomToCursor(event, pointerOf(sight, event), sight);
  };
  element.addEventListener("pointerdown", onPress, options);
  element.addEventListener("pointermove", onMove, options);
  element.addEventListener("pointerup", (event) => release(pointerOf(sight, event)), options);
  element.addEventListener("pointercancel", () => end(cancelGesture), options);
  element.addEventListener("pointerleave", () => onHover(), options);
  element.addEventListener("keydown", onKey, options);
  element.addEventListener("keyup", onKey, options);
  element.addEventListener("blur", onBlur, options);
  element.addEventListener("wheel", onWheel, options);
  element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  return () => {
    end(endGesture);
    listening.abort();
  };
}
