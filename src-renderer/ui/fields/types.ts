import type { Field } from "../../../engine/core/field.ts";

/** For a control that replaces a value whole. Values are in the form that files store. */
export interface EditorProps<F extends Field = Field> {
  field: F;
  label: string;
  /** The first, when several things are edited at once. */
  value: F["default"];
  /** The others differ from it. */
  isMixed?: boolean;
  onChange(value: F["default"]): void;
}
