import { isEqual } from "../../../engine/core/equal.ts";
import type { Field } from "../../../engine/core/field.ts";
import { fits, type Plain } from "../../../engine/core/values.ts";

/** One value in each of the things being edited. An edit to a part leaves the rest of each as it is. */
export interface Binding<Value = unknown> {
  values: readonly Value[];
  /** Takes a new value for each. */
  set(values: readonly Value[]): void;
}

export interface BoundProps<F extends Field = Field, Value = F["default"]> {
  field: F;
  label: string;
  binding: Binding<Value>;
}

export function isMixed({ values }: Binding): boolean {
  return values.some((value) => !isEqual(value, values[0]));
}

export function update<Value>({ values, set }: Binding<Value>, change: (value: Value) => Value): void {
  set(values.map(change));
}

/** A value that is missing or does not fit reads as the default. */
export function withDefaults({ values, set }: Binding, field: Field): Binding {
  return { values: values.map((value) => (fits(field, value) ? value : field.default)), set };
}

export function itemOf<Item>({ values, set }: Binding<readonly Item[]>, index: number): Binding<Item> {
  return {
    values: values.map((list) => list[index]),
    set: (items) => set(values.map((list, at) => list.with(index, items[at]))),
  };
}

export function memberOf({ values, set }: Binding<Plain>, name: string): Binding {
  return {
    values: values.map((group) => group[name]),
    set: (members) => set(values.map((group, at) => ({ ...group, [name]: members[at] }))),
  };
}
