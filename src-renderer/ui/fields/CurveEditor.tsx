import type { ReactNode } from "react";
import { type CurveField, type CurveKey, field } from "../../../engine/core/field.ts";
import { sampleCurve } from "../../../engine/core/sampling.ts";
import { clamp, lerp } from "../../../engine/core/scalar.ts";
import { EnumEditor } from "./EnumEditor.tsx";
import { KeyTrack } from "./KeyTrack.tsx";
import { NumberInput } from "./NumberInput.tsx";
import type { EditorProps } from "./types.ts";
import { rounded } from "./use-keys.ts";

const EASE = field.enum(["linear", "smooth", "step"]);
const SAMPLES = 128;

export function CurveEditor({ field: curve, label, value: keys, onChange }: EditorProps<CurveField>): ReactNode {
  const { min = -Infinity, max = Infinity, step, unit } = curve;
  const levels = [...keys.map(({ value }) => value), ...[min, max].filter(Number.isFinite)];
  const low = Math.min(...levels, ...(Number.isFinite(min) ? [] : [0]));
  const high = Math.max(...levels, ...(Number.isFinite(max) ? [] : [low + 1]));
  const depthOf = (value: number): number => ((high - value) / (high - low || 1)) * 100;
  const points = Array.from({ length: SAMPLES + 1 }, (_, at) => `${at},${depthOf(sampleCurve(keys, at / SAMPLES))}`);
  return (
    <KeyTrack<CurveKey>
      label={label}
      className="curve"
      keys={keys}
      onChange={onChange}
      picture={
        <>
          <svg viewBox={`0 0 ${SAMPLES} 100`} preserveAspectRatio="none" aria-hidden>
            <polygon points={`0,100 ${points.join(" ")} ${SAMPLES},100`} />
            <polyline points={points.join(" ")} />
          </svg>
          <small style={{ top: 0 }}>{rounded(high)}</small>
          <small style={{ bottom: 0 }}>{rounded(low)}</small>
        </>
      }
      keyAt={(at) => ({ ...keys.findLast((key) => key.at <= at), at, value: rounded(sampleCurve(keys, at)) })}
      lift={(key, height) => ({ ...key, value: clamp(rounded(lerp(low, high, height)), min, max) })}
      styleOf={({ value }) => ({ top: `${depthOf(value)}%` })}
      controls={(key, name, set) => (
        <>
          <NumberInput
            {...{ min, max, step, unit }}
            label={`${name} value`}
            value={key.value}
            onChange={(value) => set({ ...key, value })}
          />
          <EnumEditor
            field={EASE}
            label={`${name} ease`}
            value={key.ease ?? "linear"}
            onChange={(ease) => set({ ...key, ease: ease as CurveKey["ease"] })}
          />
        </>
      )}
    />
  );
}
