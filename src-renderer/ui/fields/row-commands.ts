import { ClipboardPaste, Copy, RotateCcw } from "lucide-react";
import { isEqual } from "../../../engine/core/equal.ts";
import type { Field } from "../../../engine/core/field.ts";
import { fits } from "../../../engine/core/values.ts";
import type { Command } from "../command.ts";
import { type Binding, isMixed, update } from "./binding.ts";

let copied: { field: Field; value: unknown } | undefined;

function canPaste(field: Field): boolean {
  if (copied?.field.kind !== field.kind || !fits(field, copied.value)) return false;
  if (field.kind === "list") return (copied.value as unknown[]).every((item) => fits(field.item, item));
  if (field.kind === "group") return Object.keys(copied.value as object).every((name) => name in field.fields);
  const source = copied.field;
  return (
    field.kind !== "asset" || field.accepts.some((kind) => source.kind === "asset" && source.accepts.includes(kind))
  );
}

/** What every row's menu has. */
export function rowCommands(field: Field, binding: Binding): Command[] {
  return [
    {
      title: "Reset",
      icon: RotateCcw,
      enabled: () => binding.values.some((value) => !isEqual(value, field.default)),
      run: () => update(binding, () => field.default),
    },
    ...copyCommands(field, binding),
  ];
}

export function copyCommands(field: Field, binding: Binding): Command[] {
  return [
    {
      title: "Copy",
      icon: Copy,
      enabled: () => !isMixed(binding),
      run: () => {
        copied = { field, value: binding.values[0] };
      },
    },
    {
      title: "Paste",
      icon: ClipboardPaste,
      enabled: () => canPaste(field),
      run: () => update(binding, () => copied?.value),
    },
  ];
}
