import { ArrowDown, ArrowUp, CopyPlus } from "lucide-react";
import type { Command } from "../command.ts";
import { type Binding, update } from "./binding.ts";

export type ListBinding = Binding<readonly unknown[]>;

/** How many items all of the lists have. */
export function sharedLength({ values }: ListBinding): number {
  return values.reduce((least, { length }) => Math.min(least, length), Infinity);
}

export function moveItem(binding: ListBinding, from: number, to: number): void {
  update(binding, (list) => list.toSpliced(from, 1).toSpliced(to, 0, list[from]));
}

export function itemCommands(binding: ListBinding, index: number): Command[] {
  return [
    { title: "Move Up", icon: ArrowUp, enabled: () => index > 0, run: () => moveItem(binding, index, index - 1) },
    {
      title: "Move Down",
      icon: ArrowDown,
      enabled: () => index < sharedLength(binding) - 1,
      run: () => moveItem(binding, index, index + 1),
    },
    {
      title: "Duplicate",
      icon: CopyPlus,
      run: () => update(binding, (list) => list.toSpliced(index, 0, list[index])),
    },
  ];
}
