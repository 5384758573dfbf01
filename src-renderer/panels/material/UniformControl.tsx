import type { ReactNode } from "react";
import { formatColor, linearToSrgb } from "../../../engine/core/color.ts";
import { type Field, field } from "../../../engine/core/field.ts";
import { scalarOf, sizeOf, type Uniform } from "../../../engine/shader/uniform.ts";
import { FieldEditor } from "../../ui/fields/FieldRows.tsx";

interface Props {
  uniform: Uniform;
  label: string;
  /** Of one element, in the case of an array. */
  value: unknown;
  fallback: unknown;
  onChange(value: unknown): void;
}

function numberField({ type, range }: Uniform): Field & { kind: "number" } {
  const scalar = scalarOf(type);
  return field.number({ integer: scalar !== "float", ...(scalar === "uint" && { min: 0 }), ...range });
}

/** Arrays, matrices and vectors of switches have none. */
export function wholeFieldOf(uniform: Uniform): Field | undefined {
  if (uniform.length || /^(mat|bvec)/.test(uniform.type)) return undefined;
  return { ...fieldOfUniform(uniform), default: uniform.default } as Field;
}

function fieldOfUniform(uniform: Uniform): Field {
  const size = sizeOf(uniform.type);
  if (uniform.type.startsWith("sampler")) return field.asset("image");
  if (uniform.color) return field.color({ alpha: size === 4 });
  if (uniform.type === "bool") return field.boolean();
  return { ...numberField(uniform), kind: size === 1 ? "number" : `vec${size}` } as Field;
}

/** The control for one value of a uniform's type. */
export function UniformControl({ uniform, label, value, fallback, onChange }: Props): ReactNode {
  const { type, options, color } = uniform;
  const size = sizeOf(type);
  const given = [value].flat(2);
  const parts = (given.length === size ? given : [fallback].flat()).map(Number);

  if (options) {
    const isKnown = options.some((option) => option.value === parts[0]);
    return (
      <select className="input" aria-label={label} value={parts[0]} onChange={({ target }) => onChange(+target.value)}>
        {!isKnown && <option hidden>{parts[0]}</option>}
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    );
  }
  if (type.startsWith("bvec")) {
    return (
      <div className="uniform-flags">
        {[..."XYZW"].slice(0, size).map((axis, at) => (
          <label key={axis}>
            <input
              type="checkbox"
              aria-label={`${label} ${axis}`}
              checked={Boolean(parts[at])}
              onChange={({ target }) => onChange(parts.map(Boolean).with(at, target.checked))}
            />
            {axis}
          </label>
        ))}
      </div>
    );
  }
  if (type.startsWith("mat")) {
    // Stored column by column as GLSL has it, and laid out as on paper.
    const rows = Number(type.at(-1));
    return (
      <div className="uniform-matrix" style={{ gridTemplateRows: `repeat(${rows}, auto)` }}>
        {[...parts.keys()].map((at) => (
          <FieldEditor
            key={at}
            field={numberField(uniform)}
            label={`${label} row ${(at % rows) + 1} column ${Math.floor(at / rows) + 1}`}
            value={parts[at]}
            onChange={(part) => onChange(parts.with(at, part as number))}
          />
        ))}
      </div>
    );
  }
  const isLinearColor = color && Array.isArray(value) && value.length === size;
  const shown = isLinearColor ? formatColor(parts.map((part, at) => (at < 3 ? linearToSrgb(part) : part))) : value;
  const described = { ...fieldOfUniform(uniform), default: fallback } as Field;
  return <FieldEditor field={described} label={label} value={shown as never} onChange={onChange} />;
}
