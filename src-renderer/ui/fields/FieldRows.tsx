import "./fields.css";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Field, Fields, ListField } from "../../../engine/core/field.ts";
import { fits, type Plain } from "../../../engine/core/values.ts";
import { IconButton } from "../IconButton.tsx";
import { Tooltip } from "../Tooltip.tsx";
import { ColorEditor } from "./ColorEditor.tsx";
import { NumberInput } from "./NumberInput.tsx";
import { AssetEditor, EntityEditor } from "./ReferenceEditors.tsx";
import { TextInput } from "./TextInput.tsx";
import type { EditorProps } from "./types.ts";

/** "castShadows" becomes "Cast shadows". */
export function inWords(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[._-]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

function ListEditor({ field, label, value, onChange }: EditorProps<ListField>): ReactNode {
  return (
    <div className="field-stack">
      {[...value.keys()].map((index) => (
        <div key={index} className="field-value">
          <FieldEditor
            field={field.item}
            label={`${label} ${index + 1}`}
            value={value[index]}
            onChange={(item) => onChange(value.with(index, item))}
          />
          <IconButton
            icon={X}
            label={`Remove ${label} ${index + 1}`}
            onClick={() => onChange(value.toSpliced(index, 1))}
          />
        </div>
      ))}
      <IconButton icon={Plus} label={`Add to ${label}`} onClick={() => onChange([...value, field.item.default])} />
    </div>
  );
}

/** The control for one value. One that is missing or does not fit shows as the default. */
export function FieldEditor({ field, label, value: given, onChange }: EditorProps): ReactNode {
  const value = (fits(field, given) ? given : field.default) as never;
  const props = { label, value, onChange };
  switch (field.kind) {
    case "number":
      return <NumberInput {...field} {...props} />;
    case "vec2":
    case "vec3":
    case "vec4":
      return [..."XYZW"]
        .slice(0, field.default.length)
        .map((axis, at) => (
          <NumberInput
            {...field}
            key={axis}
            label={label}
            axis={axis}
            value={value[at]}
            onChange={(part) => onChange((value as number[]).with(at, part))}
          />
        ));
    case "boolean":
      return (
        <input
          type="checkbox"
          aria-label={label}
          checked={value}
          onChange={(event) => onChange(event.target.checked)}
        />
      );
    case "string":
      return <TextInput aria-label={label} value={value} onCommit={onChange} />;
    case "enum":
      return (
        <select className="input" aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
          {field.options.map((option) => (
            <option key={option} value={option}>
              {inWords(option)}
            </option>
          ))}
        </select>
      );
    case "color":
      return <ColorEditor field={field} {...props} />;
    case "asset":
      return <AssetEditor field={field} {...props} />;
    case "entity":
      return <EntityEditor field={field} {...props} />;
    case "list":
      return <ListEditor field={field} {...props} />;
    case "group":
      return (
        <div className="field-stack">
          <FieldRows
            fields={field.fields}
            values={value}
            onChange={(name, member) => onChange({ ...(value as Plain), [name]: member })}
          />
        </div>
      );
    default:
      return <span className="muted">Edit this in the file.</span>;
  }
}

function isShown(field: Field, fields: Fields, values: Plain): boolean {
  const conditions = Object.entries(field.when ?? {});
  return (
    !field.hidden &&
    field.kind !== "data" &&
    conditions.every(([name, allowed]) => allowed.includes(values[name] ?? fields[name]?.default))
  );
}

interface Props {
  fields: Fields;
  /** As stored, with defaults left out. */
  values: Plain;
  onChange(name: string, value: unknown): void;
}

/** A labelled row for each field. */
export function FieldRows({ fields, values, onChange }: Props): ReactNode {
  return Object.entries(fields).map(([name, field]) => {
    if (!isShown(field, fields, values)) return null;
    const label = field.label ?? inWords(name);
    return (
      <div key={name} className="field-row">
        <Tooltip text={field.help}>
          <span className="field-label ellipsis">{label}</span>
        </Tooltip>
        <div className="field-value">
          <FieldEditor field={field} label={label} value={values[name]} onChange={(value) => onChange(name, value)} />
        </div>
      </div>
    );
  });
}
