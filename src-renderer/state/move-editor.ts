import { create } from "zustand";
import { catalog } from "./assets.ts";
import { showPanel } from "./layout.ts";
import { selectAssets } from "./selection.ts";

/** One item in one of a move's lists, such as its second box. */
export interface MoveItem {
  list:
    | "boxes"
    | "cancels"
    | "invulnerable"
    | "velocity"
    | "spriteFrames"
    | "rearm"
    | "projectiles"
    | "sounds"
    | "effects";
  index: number;
}

interface MoveEditor {
  /** The id of the open `.fighter`. */
  fighter?: string;
  /** While the fighter has no such move, its first one shows. */
  move?: string;
  item?: MoveItem;
  /** The Inspector shows the move for as long as this very list is the selection of assets. */
  inspected?: readonly string[];
}

export const useMoveEditor = create<MoveEditor>(() => ({}));

export function inspectMove(change: Pick<MoveEditor, "move" | "item">): void {
  const inspected = [catalog.find(useMoveEditor.getState().fighter)?.path ?? ""];
  // First, so that what is being typed in the Inspector goes to the move that it was typed for.
  selectAssets(inspected);
  useMoveEditor.setState({ ...change, inspected });
}

export function openFighter(pathOrId: string): void {
  useMoveEditor.setState({ fighter: catalog.find(pathOrId)?.id });
  showPanel("moves");
  inspectMove({ item: undefined });
}
