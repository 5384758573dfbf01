import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import type { Range } from "../../../engine/core/field.ts";
import { clamp } from "../../../engine/core/scalar.ts";
import { notify } from "../../state/messages.ts";
import { typedNumber } from "./arithmetic.ts";
import { type Binding, isMixed } from "./binding.ts";
import { dragEdit } from "./drag-edit.ts";
import { TextInput } from "./TextInput.tsx";

interface Props extends Range {
  label: string;
  axis?: string;
}

/** Limits further apart only guard a whole number. As a slider it would leap with each pixel. */
const MAX_SLIDER_STEPS = 2000;

/** Short enough for the box, but never 0 for a value that is not. */
function shown(value: number): string {
  return String(Number(Math.abs(value) < 0.001 ? value.toPrecision(3) : value.toFixed(4)));
}

/** Click to type; drag to scrub, finely with Shift. Scrubbing moves each of several values by the same amount. */
export function NumberEditor({ label, axis, binding, ...range }: Props & { binding: Binding<number> }): ReactNode {
  const { unit, integer, step = integer ? 1 : 0.1, min = -Infinity, max = Infinity } = range;
  const { values } = binding;
  const differs = isMixed(binding);
  const isBounded = max - min < (integer ? MAX_SLIDER_STEPS * step : Infinity);
  const set = (wanted: readonly number[]): void =>
    binding.set(wanted.map((value) => clamp(integer ? Math.round(value) : value, min, max)));

  const commit = (text: string): void => {
    const wanted = values.map((old) => typedNumber(text, old, unit));
    if (wanted.every(Number.isFinite)) set(wanted);
    else if (text.trim()) notify(`“${text}” is not a number. Type one such as 1.5, 1,5 or 2*3.`, "warning");
  };

  const scrub = (event: PointerEvent<HTMLInputElement>): void => {
    const { currentTarget: input } = event;
    if (event.button !== 0 || document.activeElement === input) return;
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
    const perPixel = isBounded ? (max - min) / input.clientWidth : step / 4;
    let lastX = event.clientX;
    let offset = 0;
    const onMove = ({ clientX, shiftKey }: globalThis.PointerEvent): void => {
      const pace = perPixel * (shiftKey ? 0.1 : 1);
      offset += (clientX - lastX) * pace;
      lastX = clientX;
      const notch = isBounded && !shiftKey && range.step;
      const rounded = (value: number): string =>
        notch
          ? (Math.round(value / notch) * notch).toFixed(8)
          : value.toFixed(clamp(Math.ceil(-Math.log10(pace)), 0, 8));
      set(values.map((start) => Number(rounded(start + offset))));
    };
    dragEdit(event, onMove, () => input.focus());
  };

  const nudge = (event: KeyboardEvent): void => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    set(values.map((old) => Number((old + sign * step * (event.shiftKey ? 10 : 1)).toFixed(10))));
  };

  return (
    <div className="number">
      {isBounded && !differs && (
        <div className="number-fill" style={{ width: `${((values[0] - min) / (max - min)) * 100}%` }} />
      )}
      {axis && (
        <span className="number-axis" style={{ color: `var(--axis-${axis.toLowerCase()}, var(--muted))` }}>
          {axis}
        </span>
      )}
      <TextInput
        className=""
        aria-label={axis ? `${label} ${axis}` : label}
        inputMode="decimal"
        value={shown(values[0])}
        isMixed={differs}
        onCommit={commit}
        onFocus={(event) => event.target.select()}
        onPointerDown={scrub}
        onKeyDown={nudge}
      />
      {unit && !axis && <span className="number-unit">{unit}</span>}
    </div>
  );
}

/** The same, for one value. */
export function NumberInput({
  value,
  onChange,
  ...props
}: Props & { value: number; onChange(value: number): void }): ReactNode {
  return <NumberEditor {...props} binding={{ values: [value], set: ([wanted]) => onChange(wanted) }} />;
}
