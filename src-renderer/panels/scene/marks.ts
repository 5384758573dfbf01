// What lies over the picture, in pixels: handles, icons and the selection box. Drawing these never draws the scene.

import type { LucideIcon } from "lucide-react";
import type { Vector2 } from "three";
import { create } from "zustand";
import type { Drag, ViewPointer } from "./tool.ts";

/** A handle. Its shapes are SVG paths. */
export interface Grip {
  key: string;
  label: string;
  color: string;
  line?: string;
  solid?: string;
  /** Filled faintly. */
  area?: string;
  press(pointer: ViewPointer): Drag | undefined;
}

export interface EntityIcon {
  id: string;
  name: string;
  icon: LucideIcon;
  color: string;
  at: Vector2;
  isSelected: boolean;
}

export interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Marks {
  grips: readonly Grip[];
  icons: readonly EntityIcon[];
  /** The key of the grip that is being dragged, and how far it has come. */
  held?: string;
  readout?: { text: string; x: number; y: number };
  box?: Rectangle;
  preview?: Rectangle & { name: string };
}

export const useMarks = create<Marks>(() => ({ grips: [], icons: [] }));

/** Joins the points. It breaks off at any that is missing. */
export function pathThrough(points: readonly (Vector2 | undefined)[]): string {
  return points
    .map((point, at) => (point ? `${points[at - 1] ? "L" : "M"}${point.x.toFixed(1)} ${point.y.toFixed(1)}` : ""))
    .join("");
}

export function disc({ x, y }: Vector2, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${radius * 2} 0a${radius} ${radius} 0 1 0 ${-radius * 2} 0`;
}

export function square({ x, y }: Vector2, half: number): string {
  return `M${x - half} ${y - half}h${half * 2}v${half * 2}h${-half * 2}z`;
}
