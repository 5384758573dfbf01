import type { KeyboardEvent } from "react";
import { clamp } from "../../../engine/core/scalar.ts";
import { holdsMod } from "../../ui/command.ts";
import type { Outliner } from "./outliner.ts";

/** Moves about the tree. What edits it is a command. `page` is how many rows fit. Returns whether it took the key. */
export function handleTreeKey(outliner: Outliner, event: KeyboardEvent, page: number): boolean {
  const { key, shiftKey, altKey } = event;
  const { source, cursor, rows } = outliner;
  const at = outliner.indexOf(cursor);
  const last = rows.ids.length - 1;
  const goTo = (index: number, range = shiftKey): true => {
    const id = rows.ids[clamp(index, 0, last)];
    // With Alt the selection stays, so that Space can add a row elsewhere.
    if (altKey) outliner.moveCursor(id);
    else outliner.choose(id, { range });
    return true;
  };
  const steps: Record<string, number> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + page,
    PageUp: at - page,
    Home: 0,
    End: last,
  };
  if (last >= 0 && key in steps) return goTo(steps[key]);
  if (cursor === undefined || at < 0) return false;
  const isOpen = outliner.isOpen(cursor);
  if (key === "ArrowRight") {
    if (isOpen === false || shiftKey) outliner.setOpen(cursor, true, { withAllBelow: shiftKey });
    else if (isOpen) goTo(at + 1, false);
  } else if (key === "ArrowLeft") {
    const parent = outliner.indexOf(source.parentOf(cursor));
    if (isOpen) outliner.setOpen(cursor, false, { withAllBelow: shiftKey });
    else if (parent >= 0) goTo(parent, false);
  } else if (key === " ") outliner.choose(cursor, { toggle: true });
  else if (key === "Enter" && !holdsMod(event)) outliner.rename(cursor);
  else return false;
  return true;
}
