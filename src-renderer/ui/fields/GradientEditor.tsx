import type { ReactNode } from "react";
import { formatColor } from "../../../engine/core/color.ts";
import { field, type GradientField } from "../../../engine/core/field.ts";
import { sampleGradient } from "../../../engine/core/sampling.ts";
import { ColorEditor } from "./ColorEditor.tsx";
import { KeyTrack } from "./KeyTrack.tsx";
import type { EditorProps } from "./types.ts";

const COLOR = field.color({ alpha: true });

export function GradientEditor({ label, value, onChange }: EditorProps<GradientField>): ReactNode {
  const stops = value.toSorted((a, b) => a.at - b.at).map(({ at, color }) => `${color} ${at * 100}%`);
  return (
    <KeyTrack
      label={label}
      className="gradient checkered"
      keys={value}
      onChange={onChange}
      picture={<span style={{ background: `linear-gradient(to right, ${stops[0]}, ${stops.join()})` }} />}
      keyAt={(at) => ({ at, color: formatColor(sampleGradient(value, at)).replace(/ff$/, "") })}
      styleOf={({ color }) => ({ background: color })}
      controls={(stop, name, set) => (
        <ColorEditor
          field={COLOR}
          label={`${name} colour`}
          value={stop.color}
          onChange={(color) => set({ ...stop, color })}
        />
      )}
    />
  );
}
