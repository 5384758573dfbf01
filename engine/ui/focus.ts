import type { Box } from "./boxes.ts";

export type Direction = "Left" | "Right" | "Up" | "Down";

/** Straying from the line of travel costs this many times as much as going along it. */
const STRAY_COST = 3;

export function isUsable(box: Box): boolean {
  return (box.button ?? box.slider ?? box.textBox)?.disabled === false;
}

export function isWithin(box: Box | undefined, top: Box): boolean {
  return box !== undefined && (box === top || isWithin(box.parent, top));
}

/** The nearest control that way. From the last one it comes round to the furthest in line the other way. */
export function neighbourOf(from: Box, direction: Direction, controls: readonly Box[]): Box {
  const axis = direction === "Up" || direction === "Down" ? 1 : 0;
  const sign = direction === "Right" || direction === "Down" ? 1 : -1;
  const apart = (box: Box, on: number): number => box.at[on] + box.size[on] / 2 - from.at[on] - from.size[on] / 2;
  const gap = (box: Box, on: number): number => Math.abs(apart(box, on)) - (box.size[on] + from.size[on]) / 2;
  const stray = (box: Box): number => Math.max(0, gap(box, 1 - axis));
  const cost = (box: Box): number =>
    apart(box, axis) * sign + stray(box) * STRAY_COST + Math.abs(apart(box, 1 - axis)) / 100;
  // One that is mostly level with it lies beside it, not ahead or behind.
  const others = controls.filter((box) => gap(box, axis) > -Math.min(box.size[axis], from.size[axis]) / 2);
  const ahead = others.filter((box) => apart(box, axis) * sign > 0);
  const choices = ahead.length > 0 ? ahead : others.filter((box) => stray(box) === 0);
  return choices.sort((a, b) => cost(a) - cost(b))[0] ?? from;
}
