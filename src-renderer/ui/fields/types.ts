import type { Field } from "../../../engine/core/field.ts";

/** Values are in the form that files store. */
export interface EditorProps<F extends Field = Field> {
  field: F;
  label: string;
  value: F["default"];
  onChange(value: F["default"]): void;
}
