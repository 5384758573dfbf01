import type { ComponentType } from "react";
import type { Ray } from "three";
import { create } from "zustand";
import type { Pen } from "./pen.ts";

export interface ViewPointer {
  /** Pixels from the view's top left. */
  x: number;
  y: number;
  /** Into the world. */
  ray: Ray;
  shift: boolean;
  /** Command on a Mac and Control elsewhere. */
  mod: boolean;
}

/** From a press to its release. All its edits are one undo step, and Escape takes them back. */
export interface Drag {
  move?(pointer: ViewPointer): void;
  /** `isClick` if the pointer never left the place of the press. */
  release?(pointer: ViewPointer, isClick: boolean): void;
  /** Called last, whether it was released or cancelled. */
  finish?(): void;
}

/** Takes the left button over from selecting and from the gizmo. The camera controls still work. */
export interface ViewportTool {
  cursor?: string;
  /** Shown beside the Scene view's toolbar. */
  Options?: ComponentType;
  press(pointer: ViewPointer): Drag | undefined;
  /** Draws in world space, again whenever the pointer moves. There is no pointer while it is outside the view. */
  draw?(pen: Pen, pointer: ViewPointer | undefined): void;
}

export const useViewportTool = create<{ tool?: ViewportTool }>(() => ({}));

/** Escape, and choosing Move, Rotate or Scale, put the tool away. */
export function setViewportTool(tool: ViewportTool | undefined): void {
  useViewportTool.setState({ tool });
}
