import { useEffect, useState } from "react";
import { clamp } from "../../../engine/core/scalar.ts";
import { TICK_SECONDS } from "../../../engine/core/scheduler.ts";
import { isInGesture } from "../../state/history.ts";
import { holdsMod } from "../../ui/command.ts";
import { snapTime } from "./clip-edits.ts";

/** Seconds between labels, and between the lines that keys snap to. */
const RULINGS = [
  [0.1, TICK_SECONDS],
  [0.25, 0.05],
  [0.5, 0.1],
  [1, 0.1],
  [2, 0.25],
  [5, 0.5],
  [10, 1],
  [30, 5],
  [60, 10],
  [600, 60],
];
const MOST_LABELS = 10;
const LONGEST_SPAN = 3600;

/** The stretch of time that the lanes show. */
export interface Scale {
  labels: number[];
  /** The width that so many seconds take, as CSS. */
  widthOf(seconds: number): string;
  placeOf(time: number): string;
  timeAt(clientX: number): number;
  /** To the ruler's lines, or with Mod to single ticks. */
  snap(time: number, event: Pick<MouseEvent, "ctrlKey" | "metaKey">): number;
}

/** It fits the clip until the wheel zooms or pans. `ruler` is the element that spans the lanes. */
export function useScale(end: number, ruler: HTMLElement | null): Scale {
  const fitting = Math.min(Math.max(2, Math.ceil(end * 2.2) / 2), LONGEST_SPAN);
  const [{ from, span, fits }, setView] = useState({ from: 0, span: fitting, fits: true });
  if (fits && fitting > span && !isInGesture()) setView({ from, span: fitting, fits });

  const partAt = (clientX: number): number => {
    const { left = 0, width = 1 } = ruler?.getBoundingClientRect() ?? {};
    return (clientX - left) / width;
  };
  useEffect(() => {
    const onWheel = (event: WheelEvent): void => {
      const sideways = event.deltaX || (event.shiftKey ? event.deltaY : 0);
      // A pinch arrives as the wheel with Control.
      const zooms = holdsMod(event) || event.ctrlKey;
      if (!zooms && Math.abs(sideways) < Math.abs(event.deltaY)) return;
      event.preventDefault();
      const wanted = zooms ? clamp(span * 1.003 ** event.deltaY, 0.25, LONGEST_SPAN) : span;
      const shift = zooms ? (span - wanted) * partAt(event.clientX) : (sideways * span) / 1000;
      setView({ from: Math.max(0, from + shift), span: wanted, fits: false });
    };
    const lanes = ruler?.closest<HTMLElement>(".timeline-lanes");
    lanes?.addEventListener("wheel", onWheel, { passive: false });
    return () => lanes?.removeEventListener("wheel", onWheel);
  });

  const [major, minor] = RULINGS.find(([seconds]) => span / seconds <= MOST_LABELS) as number[];
  const first = Math.ceil(from / major);
  const widthOf = (seconds: number): string => `${(seconds / span) * 100}%`;
  return {
    labels: Array.from({ length: Math.ceil((from + span) / major) - first }, (_, at) => snapTime((first + at) * major)),
    widthOf,
    placeOf: (time) => widthOf(time - from),
    timeAt: (clientX) => from + partAt(clientX) * span,
    snap: (time, event) => snapTime(time, holdsMod(event) ? TICK_SECONDS : minor),
  };
}
