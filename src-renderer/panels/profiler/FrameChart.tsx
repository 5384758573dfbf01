import type { ReactNode } from "react";
import type { FrameProfile } from "../../../engine/live/profiler.ts";
import { type Grouping, SHOWN_FRAMES } from "./frames.ts";

const SCALES = [0.2, 0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256];

interface Props {
  frames: readonly FrameProfile[];
  grouping: Grouping;
  /** By name, from the bottom up. The rest of each bar is grey. */
  colors: ReadonlyMap<string, string>;
  /** The index of the frame under the pointer. */
  pointed: number | undefined;
  onPoint(index: number | undefined): void;
}

/** A stacked bar for each frame, the newest at the right. */
export function FrameChart({ frames, grouping, colors, pointed, onPoint }: Props): ReactNode {
  const first = SHOWN_FRAMES - frames.length;
  // Scripts are often so small a part of the frame that against it they would not show.
  const totals = frames.map(({ total, scripts }) =>
    grouping === "tasks" ? total : Object.values(scripts).reduce((sum, time) => sum + time, 0),
  );
  // A few hitches may run off the top, or they would flatten all the rest.
  const typical = totals.toSorted((a, b) => a - b)[Math.floor(frames.length * 0.95)] ?? 0;
  const top = SCALES.find((scale) => scale >= typical * 1.2) ?? Math.ceil(typical);
  const outline = (heights: readonly number[]): string =>
    `M${first},${top}${heights.map((height) => `V${(top - height).toFixed(3)}h1`).join("")}V${top}z`;
  let heights = frames.map(() => 0);
  const layers = [...colors].map(([name, fill]) => {
    heights = heights.map((below, at) => below + (frames[at][grouping][name] ?? 0));
    return <path key={name} d={outline(heights)} fill={fill} />;
  });
  return (
    <div className="profiler-chart">
      <svg
        role="img"
        aria-label="Frame times"
        viewBox={`0 0 ${SHOWN_FRAMES} ${top}`}
        preserveAspectRatio="none"
        onPointerLeave={() => onPoint(undefined)}
        onPointerMove={({ clientX, currentTarget }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          const index = Math.floor(((clientX - left) / width) * SHOWN_FRAMES) - first;
          onPoint(frames[index] && index);
        }}
      >
        <path className="profiler-rest" d={outline(totals)} />
        {layers.reverse()}
        <path className="profiler-rule" d={`M0,${top / 2}H${SHOWN_FRAMES}`} />
        {pointed !== undefined && <path className="profiler-pointer" d={`M${first + pointed + 0.5},0V${top}`} />}
      </svg>
      <span style={{ top: 2 }}>{top} ms</span>
      <span style={{ top: "50%" }}>{top / 2} ms</span>
    </div>
  );
}
