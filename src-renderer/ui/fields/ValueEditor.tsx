import type { ReactNode } from "react";
import { type Binding, type BoundProps, isMixed, itemOf } from "./binding.ts";
import { Checkbox } from "./Checkbox.tsx";
import { ColorEditor } from "./ColorEditor.tsx";
import { CurveEditor } from "./CurveEditor.tsx";
import { EnumEditor } from "./EnumEditor.tsx";
import { GradientEditor } from "./GradientEditor.tsx";
import { NameEditor } from "./NameEditor.tsx";
import { NumberEditor } from "./NumberInput.tsx";
import { AssetEditor, EntityEditor } from "./ReferenceEditors.tsx";
import { TextInput } from "./TextInput.tsx";

/** The control for a field that has no rows of its own. */
export function ValueEditor({ field, label, binding }: BoundProps): ReactNode {
  const value = binding.values[0] as never;
  const differs = isMixed(binding);
  const onChange = (wanted: unknown): void => binding.set(binding.values.map(() => wanted));
  const props = { label, value, isMixed: differs, onChange };
  switch (field.kind) {
    case "number":
      return <NumberEditor {...field} label={label} binding={binding as Binding<number>} />;
    case "vec2":
    case "vec3":
    case "vec4": {
      const parts = ((field.kind === "vec2" && field.axes) || [..."XYZW"])
        .slice(0, field.default.length)
        .map((axis, at) => (
          <NumberEditor {...field} {...{ label, axis }} key={axis} binding={itemOf(binding as Binding<number[]>, at)} />
        ));
      return field.kind === "vec4" ? <div className="four-numbers">{parts}</div> : parts;
    }
    case "boolean":
      return <Checkbox label={label} values={binding.values as boolean[]} onChange={onChange} />;
    case "string":
      if (field.namesField || field.names) return <NameEditor field={field} {...props} />;
      return (
        <TextInput aria-label={label} multiline={field.multiline} value={value} isMixed={differs} onCommit={onChange} />
      );
    case "enum":
      return <EnumEditor field={field} {...props} />;
    case "color":
      return <ColorEditor field={field} {...props} />;
    case "gradient":
      return <GradientEditor field={field} {...props} />;
    case "curve":
      return <CurveEditor field={field} {...props} />;
    case "asset":
      return <AssetEditor field={field} {...props} />;
    case "entity":
      return <EntityEditor field={field} {...props} />;
    default:
      return null;
  }
}
