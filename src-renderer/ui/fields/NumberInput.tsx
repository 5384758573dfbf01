import type { PointerEvent, ReactNode } from "react";
import type { Range } from "../../../engine/core/field.ts";
import { clamp } from "../../../engine/core/scalar.ts";
import { beginGesture, cancelGesture, endGesture } from "../../state/history.ts";
import { TextInput } from "./TextInput.tsx";

interface Props extends Range {
  label: string;
  axis?: string;
  value: number;
  onChange(value: number): void;
}

const DRAG_THRESHOLD = 3;

/** Click to type; drag to scrub, finely with Shift. */
export function NumberInput({
  label,
  axis,
  value,
  onChange,
  unit,
  integer,
  step,
  min = -Infinity,
  max = Infinity,
}: Props): ReactNode {
  const isBounded = Number.isFinite(max - min);
  const change = (wanted: number): void => {
    if (Number.isFinite(wanted)) onChange(clamp(integer ? Math.round(wanted) : wanted, min, max));
  };

  const scrub = ({ currentTarget: input, clientX: startX, pointerId }: PointerEvent<HTMLInputElement>): void => {
    const perPixel = isBounded ? (max - min) / input.clientWidth : (step ?? (integer ? 1 : 0.1)) / 4;
    const dragging = new AbortController();
    const options = { signal: dragging.signal, capture: true };
    let hasMoved = false;
    const onMove = ({ clientX, shiftKey }: globalThis.PointerEvent): void => {
      if (!hasMoved && Math.abs(clientX - startX) < DRAG_THRESHOLD) return;
      if (!hasMoved) beginGesture();
      hasMoved = true;
      const pace = perPixel * (shiftKey ? 0.1 : 1);
      change(Number((value + (clientX - startX) * pace).toFixed(clamp(Math.ceil(-Math.log10(pace)), 0, 8))));
    };
    const onRelease = (): void => {
      dragging.abort();
      if (hasMoved) endGesture();
      else input.focus();
    };
    const onKey = ({ key }: KeyboardEvent): void => {
      if (key !== "Escape") return;
      dragging.abort();
      cancelGesture();
    };
    input.setPointerCapture(pointerId);
    input.addEventListener("pointermove", onMove, options);
    input.addEventListener("lostpointercapture", onRelease, options);
    addEventListener("keydown", onKey, options);
  };

  return (
    <div className="number">
      {isBounded && <div className="number-fill" style={{ width: `${((value - min) / (max - min)) * 100}%` }} />}
      {axis && (
        <span className="number-axis" style={{ color: `var(--axis-${axis.toLowerCase()}, var(--muted))` }}>
          {axis}
        </span>
      )}
      <TextInput
        className=""
        aria-label={axis ? `${label} ${axis}` : label}
        inputMode="decimal"
        value={String(Number(value.toFixed(4)))}
        onCommit={(text) => change(text.trim() === "" ? Number.NaN : Number(text.replace(",", ".")))}
        onFocus={(event) => event.target.select()}
        onPointerDown={(event) => {
          if (event.button !== 0 || document.activeElement === event.currentTarget) return;
          event.preventDefault();
          (document.activeElement as HTMLElement | null)?.blur();
          scrub(event);
        }}
      />
      {unit && !axis && <span className="number-unit">{unit}</span>}
    </div>
  );
}
