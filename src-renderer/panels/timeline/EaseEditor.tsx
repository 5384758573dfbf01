import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import { EASES } from "../../../engine/animation/clip-file.ts";
import { clamp } from "../../../engine/core/scalar.ts";
import { dragEdit } from "../../ui/fields/drag-edit.ts";
import type { Key } from "./clip-edits.ts";

/** How far a handle may go past the two values, for a wind-up or an overshoot. */
const OVERSHOOT = 0.6;
/** With Shift held, since the bare arrows move the key. */
const STEPS: Record<string, number[]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function handlesOf(ease: Key["ease"]): readonly number[] {
  const numbers = typeof ease === "string" ? EASES[ease] : ease;
  return numbers?.length === 4 ? numbers : EASES.linear;
}

/** In a unit square with y down. */
export function easePath(ease: Key["ease"]): string {
  const [a, b, c, d] = handlesOf(ease);
  return ease === "hold" ? "M0 1H1V0" : `M0 1C${a} ${1 - b} ${c} ${1 - d} 1 0`;
}

/** The curve from one key to the next, with two handles. */
export function EaseEditor({ ease, onChange }: { ease: Key["ease"]; onChange(ease: number[]): void }): ReactNode {
  const handles = handlesOf(ease);
  const move = (at: number, x: number, y: number): void => {
    const point = [clamp(x, 0, 1), clamp(y, -OVERSHOOT, 1 + OVERSHOOT)];
    onChange(handles.toSpliced(at, 2, ...point).map((number) => Number(number.toFixed(2))));
  };
  const press = (event: PointerEvent, at: number): void => {
    const { left, bottom, width, height } = (event.currentTarget.parentElement as Element).getBoundingClientRect();
    dragEdit(event, ({ clientX, clientY }) => move(at, (clientX - left) / width, (bottom - clientY) / height));
  };
  const step = ({ key }: KeyboardEvent, at: number): void =>
    STEPS[key] && move(at, handles[at] + STEPS[key][0] * 0.05, handles[at + 1] + STEPS[key][1] * 0.05);
  return (
    <div className="ease-editor">
      <div>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
          {ease !== "hold" && <path d={`M0 1L${handles[0]} ${1 - handles[1]}M1 0L${handles[2]} ${1 - handles[3]}`} />}
          <path d={easePath(ease)} className="ease-curve" />
        </svg>
        {(ease === "hold" ? [] : [0, 2]).map((at) => (
          <button
            key={at}
            type="button"
            aria-label={at === 0 ? "Leaving handle" : "Arriving handle"}
            style={{ left: `${handles[at] * 100}%`, top: `${(1 - handles[at + 1]) * 100}%` }}
            onPointerDown={(event) => press(event, at)}
            onKeyDown={(event) => step(event, at)}
          />
        ))}
      </div>
    </div>
  );
}
