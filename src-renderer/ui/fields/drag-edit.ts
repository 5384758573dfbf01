import type { PointerEvent } from "react";
import { beginGesture, cancelGesture, endGesture } from "../../state/history.ts";

const DRAG_THRESHOLD = 3;

/** Follows a press as one undo step, which Escape takes back. A press that does not move is a click. */
export function dragEdit(
  { currentTarget: target, clientX, clientY, pointerId }: PointerEvent,
  onMove: (event: globalThis.PointerEvent) => void,
  onClick?: () => void,
): void {
  const dragging = new AbortController();
  const options = { signal: dragging.signal, capture: true };
  let hasMoved = false;
  const move = (event: globalThis.PointerEvent): void => {
    if (!hasMoved && Math.hypot(event.clientX - clientX, event.clientY - clientY) < DRAG_THRESHOLD) return;
    if (!hasMoved) beginGesture();
    hasMoved = true;
    onMove(event);
  };
  const release = (): void => {
    dragging.abort();
    if (hasMoved) endGesture();
    else onClick?.();
  };
  const cancel = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    dragging.abort();
    cancelGesture();
  };
  target.setPointerCapture(pointerId);
  // On the window, since an edit may take the target out of the page.
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", release, options);
  addEventListener("keydown", cancel, options);
}
