import { Scissors, Trash2, WandSparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { field } from "../../../engine/core/field.ts";
import type { Quad } from "../../../engine/core/vector.ts";
import { imageFields } from "../../../engine/render/image-settings.ts";
import { MAX_SHEET_FRAMES, slicingFields } from "../../../engine/sprite/slicing.ts";
import { fileName, useAsset, useAssets } from "../../state/assets.ts";
import { notify } from "../../state/messages.ts";
import { useSlicer } from "../../state/sheet-panel.ts";
import { Empty } from "../../ui/Empty.tsx";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";
import { IconButton } from "../../ui/IconButton.tsx";
import { useRoom } from "../../ui/use-room.ts";
import { ClipList } from "./ClipList.tsx";
import { SheetView, type Sweep } from "./SheetView.tsx";
import { detectSlices } from "./slices.ts";
import { useSlicing } from "./slicing-edits.ts";
import { type ShownSheet, useSheet } from "./use-sheet.ts";
import { ZoomButtons, zoomFor } from "./ZoomButtons.tsx";

const SETTINGS = { ...slicingFields, pixelsPerUnit: imageFields.pixelsPerUnit, filter: imageFields.filter };
const pixels = { integer: true, unit: "px" };
const SLICE = {
  x: field.number({ ...pixels, min: 0 }),
  y: field.number({ ...pixels, min: 0 }),
  width: field.number({ ...pixels, min: 1 }),
  height: field.number({ ...pixels, min: 1 }),
};
/** In screen pixels. */
const LABEL_SIZE = 10;
const MAX_LABELS = 1024;

function pixelsOf({ bitmap, info: { width, height } }: ShownSheet): ImageData {
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  if (bitmap) context.drawImage(bitmap, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

function FrameNumbers({ sheet: { frames }, zoom }: { sheet: ShownSheet; zoom: number }): ReactNode {
  const size = LABEL_SIZE / zoom;
  return [...frames.slice(0, MAX_LABELS).entries()].map(
    ([at, { x, y, width }]) =>
      width > size * 2.5 && (
        <text key={at} x={x + size * 0.3} y={y + size * 1.1} fontSize={size} strokeWidth={size / 4}>
          {at}
        </text>
      ),
  );
}

function Slicer({ id, path }: { id: string; path: string }): ReactNode {
  const whole = useSheet({ asset: id });
  const { stored, slicing, change } = useSlicing(path);
  const { slices, clips } = slicing;
  const isFree = slicing.sheet === "free";
  const sheet = slicing.sheet === "none" || (isFree && slices.length === 0) ? { ...whole, frames: [] } : whole;
  const problems = useAssets(({ files }) => files.get(path)?.problems);
  const [selected, setSelected] = useState<readonly number[]>([]);
  const [chosenZoom, setZoom] = useState<number>();
  const [room, measure] = useRoom();
  const fit = room ? Math.min(room.width / sheet.info.width, room.height / sheet.info.height) : 1;
  const zoom = chosenZoom ?? zoomFor(fit);
  const only = isFree && selected.length === 1 ? slices[selected[0]] : undefined;

  const onSweep = ({ area, frames, adds }: Sweep): void => {
    const draws = isFree && frames.length === 0 && area.width > 1 && area.height > 1;
    if (draws) change("Add Frame", { slices: [...slices, [area.x, area.y, area.width, area.height]] });
    setSelected(draws ? [slices.length] : adds ? [...selected, ...frames] : frames);
  };
  const detect = (): void => {
    const found = detectSlices(pixelsOf(sheet));
    if (found.length > MAX_SHEET_FRAMES)
      notify(`${fileName(path)} has more than ${MAX_SHEET_FRAMES} separate parts.`, "warning");
    else change("Detect Frames", { sheet: "free", slices: found });
  };
  const removeSelected = (): void => {
    const kept = [...slices.keys()].filter((at) => !selected.includes(at));
    const renumber = (frames: number[]): number[] => frames.map((at) => kept.indexOf(at)).filter((at) => at >= 0);
    change("Delete Frames", {
      slices: kept.map((at) => slices[at]),
      clips: clips.map((clip) => ({ ...clip, frames: renumber(clip.frames) })),
    });
    setSelected([]);
  };
  const editSlice = (name: string, value: unknown): void => {
    const edited = (only as Quad).with(Object.keys(SLICE).indexOf(name), value as number);
    change("Edit Frame", { slices: slices.with(selected[0], edited as unknown as Quad) });
  };

  return (
    <div className="sheet-panel">
      <div className="sheet-main">
        <div className="toolbar">
          <strong className="ellipsis">{fileName(path)}</strong>
          <span className="muted spacer ellipsis">
            {sheet.info.width} × {sheet.info.height}, {sheet.frames.length}{" "}
            {sheet.frames.length === 1 ? "frame" : "frames"}
          </span>
          <IconButton icon={WandSparkles} label="Detect Frames" disabled={!sheet.bitmap} onClick={detect} />
          <IconButton
            icon={Trash2}
            label="Delete Frames"
            disabled={!isFree || selected.length === 0}
            onClick={removeSelected}
          />
          <ZoomButtons zoom={zoom} onChange={setZoom} />
        </div>
        <div className="scroll sheet-stage centred" ref={measure}>
          {room && (
            <SheetView sheet={sheet} label="Frames" zoom={zoom} selected={selected} onSweep={onSweep}>
              <FrameNumbers sheet={sheet} zoom={zoom} />
            </SheetView>
          )}
        </div>
      </div>
      <div className="scroll sheet-side">
        <div className="sheet-fields">
          <FieldRows
            fields={SETTINGS}
            values={stored}
            onChange={(name, value) => change("Slice Sheet", { [name]: value })}
          />
          {only && (
            <FieldRows
              fields={SLICE}
              values={{ x: only[0], y: only[1], width: only[2], height: only[3] }}
              onChange={editSlice}
            />
          )}
        </div>
        {problems?.map(({ severity, message }) => (
          <p key={message} className={`sheet-hint ${severity}`}>
            {message}
          </p>
        ))}
        {slicing.sheet === "none" && (
          <p className="muted sheet-hint">Choose a grid for frames of one size, or free to draw or detect them.</p>
        )}
        {isFree && <p className="muted sheet-hint">Drag on the image to draw a frame.</p>}
        {sheet.frames.length > 0 && (
          <ClipList
            sheet={sheet}
            clips={clips}
            selected={selected}
            onSelect={setSelected}
            onChange={(label, edited) => change(label, { clips: edited })}
          />
        )}
      </div>
    </div>
  );
}

/** The slicing editor. */
export function SheetPanel(): ReactNode {
  const entry = useAsset(useSlicer(({ image }) => image));
  if (!entry) return <Empty icon={Scissors} text="Double-click an image in Assets to cut it into frames and clips." />;
  return <Slicer key={entry.id} id={entry.id} path={entry.path} />;
}
