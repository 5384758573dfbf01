import "./sheet.css";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { clamp } from "../../../engine/core/scalar.ts";
import type { SheetFrame } from "../../../engine/render/sheet.ts";
import { layoutOf } from "../../../engine/tilemap/tileset.ts";
import { holdsMod } from "../../ui/command.ts";
import { type Area, FramePicture } from "./FramePicture.tsx";
import type { ShownSheet } from "./use-sheet.ts";

export interface Sweep {
  area: Area;
  /** The frames that it touches, in order. */
  frames: number[];
  /** Shift, Control or Command was held. */
  adds: boolean;
}

interface Props {
  sheet: ShownSheet;
  label: string;
  /** Screen pixels for each of the image's. By default it fills the width. */
  zoom?: number;
  selected: readonly number[];
  /** A click, a drag, or an arrow key. */
  onSweep(sweep: Sweep): void;
  /** Drawn over it, in the image's pixels. */
  children?: ReactNode;
}

function areaOf({ x, y, width, height, rotated }: SheetFrame): Area {
  return rotated ? { x, y, width: height, height: width } : { x, y, width, height };
}

function overlaps(a: Area, b: Area): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** One path, since a sheet can have thousands. */
function outlines(areas: readonly Area[]): string {
  return areas.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
}

/** A sheet's image with its frames marked, for choosing among them. */
export function SheetView({ sheet, label, zoom, selected, onSweep, children }: Props): ReactNode {
  const { width, height } = sheet.info;
  const areas = sheet.frames.map(areaOf);
  const [drag, setDrag] = useState<{ from: number[]; area: Area }>();
  const reach = (event: PointerEvent, start?: number[]): NonNullable<typeof drag> => {
    const box = event.currentTarget.getBoundingClientRect();
    const x = clamp(Math.floor(((event.clientX - box.left) / box.width) * width), 0, width - 1);
    const y = clamp(Math.floor(((event.clientY - box.top) / box.height) * height), 0, height - 1);
    const from = start ?? [x, y];
    const size = { width: Math.abs(x - from[0]) + 1, height: Math.abs(y - from[1]) + 1 };
    return { from, area: { x: Math.min(x, from[0]), y: Math.min(y, from[1]), ...size } };
  };
  const onPointerUp = (event: PointerEvent): void => {
    if (!drag) return;
    const { area } = reach(event, drag.from);
    setDrag(undefined);
    const frames = areas.flatMap((frame, at) => (overlaps(frame, area) ? at : []));
    onSweep({ area, frames, adds: event.shiftKey || holdsMod(event) });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { columns } = layoutOf(sheet);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step || areas.length === 0) return;
    event.preventDefault();
    const frame = clamp((selected.at(-1) ?? -step) + step, 0, areas.length - 1);
    onSweep({ area: areas[frame], frames: [frame], adds: event.shiftKey });
  };
  return (
    <div
      className="sheet-view"
      role="application"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys choose frames.
      tabIndex={0}
      style={{ width: zoom ? width * zoom : "100%", aspectRatio: width / height }}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag(reach(event));
      }}
      onPointerMove={(event) => drag && setDrag(reach(event, drag.from))}
      onPointerUp={onPointerUp}
      onPointerCancel={() => setDrag(undefined)}
      onKeyDown={onKeyDown}
    >
      <FramePicture sheet={sheet} area={{ x: 0, y: 0, width, height }} />
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <path className="sheet-frames" d={outlines(areas)} />
        {children}
        <path className="sheet-selected" d={outlines(selected.flatMap((at) => areas[at] ?? []))} />
        {drag && <path className="sheet-drag" d={outlines([drag.area])} />}
      </svg>
    </div>
  );
}
