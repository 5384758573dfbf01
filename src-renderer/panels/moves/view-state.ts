import { create } from "zustand";
import type { BoxValues } from "../../../engine/fighting/move-fields.ts";
import type { Dummy } from "./rehearsal.ts";

interface MoveView {
  frame: number;
  isPlaying: boolean;
  isSlow: boolean;
  showsTable: boolean;
  /** What a drag on the picture draws. */
  pen: BoxValues["type"];
  dummy: Dummy;
  /** The move just made, until the Inspector has given its name the keyboard. */
  unnamed?: string;
  zoom: number;
  /** In millimetres from the view that fits the fighter. */
  pan: readonly [number, number];
}

export const FITTED = { zoom: 1, pan: [0, 0] } as const;

export const useMoveView = create<MoveView>(() => ({
  frame: 1,
  isPlaying: false,
  isSlow: false,
  showsTable: false,
  pen: "hitbox",
  dummy: { mode: "stands", distance: 1500 },
  ...FITTED,
}));

export function goToFrame(frame: number): void {
  useMoveView.setState({ frame, isPlaying: false });
}
