import type { ReactNode } from "react";
import type { EnumField } from "../../../engine/core/field.ts";
import { MIXED } from "./TextInput.tsx";
import type { EditorProps } from "./types.ts";
import { inWords } from "./words.ts";

export function EnumEditor({ field, label, value, isMixed, onChange }: EditorProps<EnumField>): ReactNode {
  return (
    <select
      className="input"
      aria-label={label}
      value={isMixed ? MIXED : value}
      onChange={(event) => onChange(event.target.value)}
    >
      {isMixed && <option hidden>{MIXED}</option>}
      {field.options.map((option) => (
        <option key={option} value={option}>
          {inWords(option)}
        </option>
      ))}
    </select>
  );
}
