import { type KeyboardEvent, useState } from "react";
import { clamp } from "../../../engine/core/scalar.ts";

export function rounded(value: number): number {
  return Number(value.toFixed(3)) + 0;
}

interface Keys<Key> {
  index: number;
  select(index: number): void;
  /** Changes one key, or with the next free index adds one. It becomes the selected one. */
  put(index: number, key: Key): void;
  remove(): void;
  /** For a key's handle: Left and Right move it, and Delete removes it. */
  onKeyDown(event: KeyboardEvent): void;
}

/** What gradients and curves share: keys kept in order along 0 to 1, one of them selected. */
export function useKeys<Key extends { at: number }>(keys: readonly Key[], onChange: (keys: Key[]) => void): Keys<Key> {
  const [wanted, select] = useState(0);
  const index = Math.min(wanted, keys.length - 1);
  const put = (at: number, key: Key): void => {
    const sorted = keys.toSpliced(at, 1, key).sort((a, b) => a.at - b.at);
    select(sorted.indexOf(key));
    onChange(sorted);
  };
  const remove = (): void => {
    if (keys.length > 1) onChange(keys.toSpliced(index, 1));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -0.01, ArrowRight: 0.01 }[event.key];
    if (step) put(index, { ...keys[index], at: rounded(clamp(keys[index].at + step, 0, 1)) });
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return { index, select, put, remove, onKeyDown };
}

/** The middle of the widest stretch with no key. */
export function widestGap(keys: readonly { at: number }[]): number {
  const edges = [0, ...keys.map(({ at }) => at), 1].sort((a, b) => a - b);
  const widths = edges.slice(1).map((edge, at) => edge - edges[at]);
  const widest = widths.indexOf(Math.max(...widths));
  return rounded(edges[widest] + widths[widest] / 2);
}

/** Where a pointer is in a box, each from 0 to 1, with y up. */
export function placeIn(box: DOMRect, { clientX, clientY }: { clientX: number; clientY: number }): [number, number] {
  return [rounded(clamp((clientX - box.left) / box.width, 0, 1)), (box.bottom - clientY) / box.height];
}
