// Selecting and changing the items on a move's timeline.

import { clamp } from "../../../engine/core/scalar.ts";
import type { Plain } from "../../../engine/core/values.ts";
import type { Move } from "../../../engine/fighting/definition.ts";
import { inspectMove, type MoveItem, useMoveEditor } from "../../state/move-editor.ts";
import { currentMove, editMove } from "./open-fighter.ts";
import { type ListName, spanOf } from "./tracks.ts";
import { goToFrame, useMoveView } from "./view-state.ts";

export const storedList = (move: Plain, list: ListName): unknown[] => (Array.isArray(move[list]) ? move[list] : []);

/** Undo may have taken the selected one away. */
export function itemIn(move: Move | undefined, item: MoveItem | undefined): MoveItem | undefined {
  return item && move && item.index < move[item.list].length ? item : undefined;
}

export const selectedItem = (): MoveItem | undefined => itemIn(currentMove()?.move, useMoveEditor.getState().item);

/** Brings the playhead to it, too. */
export function selectItem(move: Move, item: MoveItem): void {
  const { from, to } = spanOf(move, item);
  inspectMove({ item });
  goToFrame(clamp(useMoveView.getState().frame, from, to));
}

export function addItem(label: string, list: ListName, value: unknown): MoveItem {
  const item = { list, index: 0 };
  editMove(label, (move) => {
    item.index = storedList(move, list).length;
    return { [list]: [...storedList(move, list), value] };
  });
  inspectMove({ item });
  return item;
}

export function changeItem(label: string, { list, index }: MoveItem, change: (stored: Plain) => unknown): void {
  editMove(label, (move) => ({
    [list]: storedList(move, list).map((item, at) => (at === index ? change(item as Plain) : item)),
  }));
}

export function removeItem(label: string, { list, index }: MoveItem): void {
  editMove(label, (move) => ({ [list]: storedList(move, list).toSpliced(index, 1) }));
  inspectMove({ item: undefined });
}
