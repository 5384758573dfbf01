// What a drag or an arrow key does to a box.

import type { Box } from "../../../engine/fighting/boxes.ts";

export type Edge = "minX" | "maxX" | "minY" | "maxY";

export const ALL_EDGES: readonly Edge[] = ["minX", "maxX", "minY", "maxY"];
/** In millimetres. */
export const GRID = 10;

export const GRIPS: Readonly<Record<string, readonly Edge[]>> = {
  back: ["minX"],
  front: ["maxX"],
  bottom: ["minY"],
  top: ["maxY"],
  "bottom back": ["minX", "minY"],
  "bottom front": ["maxX", "minY"],
  "top back": ["minX", "maxY"],
  "top front": ["maxX", "maxY"],
};

/** With Alt, to the millimetre. */
export function snap(length: number, { altKey }: { altKey: boolean }): number {
  const step = altKey ? 1 : GRID;
  return Math.round(length / step) * step + 0;
}

/** An edge that passes the opposite one takes its place, and a box never shrinks to nothing. */
export function moveEdges(box: Box, edges: readonly Edge[], dx: number, dy: number): Box {
  const span = (low: Edge, high: Edge, by: number): number[] => {
    const [min, max] = [low, high].map((edge) => box[edge] + (edges.includes(edge) ? by : 0)).sort((a, b) => a - b);
    return [min, max > min ? max : min + GRID];
  };
  const [minX, maxX, minY, maxY] = [...span("minX", "maxX", dx), ...span("minY", "maxY", dy)];
  return { minX, maxX, minY, maxY };
}
