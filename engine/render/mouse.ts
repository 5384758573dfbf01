import type { Stop } from "../core/signal.ts";

/**
 * The uniform behind `iMouse`, in fractions of the canvas from its lower left: where the pointer was last dragged, and
 * where it was pressed, negative once it is released. Only drawing reads it.
 */
export function followMouse(canvas: HTMLElement): { value: number[]; stop: Stop } {
  const value = [0, 0, 0, 0];
  const listening = new AbortController();
  const follow = ({ type, buttons, offsetX, offsetY }: PointerEvent): void => {
    const at = [offsetX / canvas.clientWidth, 1 - offsetY / canvas.clientHeight];
    if (!(buttons & 1)) value.splice(2, 2, -Math.abs(value[2]), -Math.abs(value[3]));
    else if (type === "pointerdown") value.splice(0, 4, ...at, ...at);
    else value.splice(0, 4, ...at, value[2], -Math.abs(value[3]));
  };
  for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
    canvas.addEventListener(type, follow, { signal: listening.signal });
  }
  return { value, stop: () => listening.abort() };
}
