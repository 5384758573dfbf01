import { Plus, Scissors, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { field } from "../../../engine/core/field.ts";
import { blockOf } from "../../../engine/sprite/slicing.ts";
import { layoutOf, type TileShape, tilesetFields } from "../../../engine/tilemap/tileset.ts";
import { notify, reportFailure } from "../../state/messages.ts";
import { openSlicer } from "../../state/sheet-panel.ts";
import { FieldEditor, FieldRows } from "../../ui/fields/FieldRows.tsx";
import { CommandButton, IconButton } from "../../ui/IconButton.tsx";
import { FramePicture } from "../sheet/FramePicture.tsx";
import { SheetView } from "../sheet/SheetView.tsx";
import { unusedName, useSlicing } from "../sheet/slicing-edits.ts";
import type { ShownSheet } from "../sheet/use-sheet.ts";
import { ZoomButtons, zoomFor } from "../sheet/ZoomButtons.tsx";
import { useBrush } from "./layers.ts";
import { renameTerrain } from "./rename-terrain.ts";
import type { Stamp } from "./strokes.ts";
import { paintWith, tileCommands } from "./tools.ts";

/** In screen pixels. */
const TILE_SIDE = 32;
const SHAPE = field.enum(tilesetFields.shapes.item.fields.shape.options);
/** Drawn over the tiles that are not solid, in a unit square with y down. */
const SHAPE_MARKS: Partial<Record<TileShape, string>> = {
  none: "M.78 .78l.14 .14m0 -.14l-.14 .14",
  oneWay: "M.1 .1H.9M.4 .4L.5 .25L.6 .4",
  rampUp: "M.1 .9L.9 .1V.9z",
  rampDown: "M.1 .1L.9 .9H.1z",
};

function stampOf(frames: readonly number[], columns: number): Stamp {
  const rows: number[][] = [];
  for (const frame of frames) {
    const row = Math.floor(frame / columns) - Math.floor(frames[0] / columns);
    rows[row] = [...(rows[row] ?? []), frame];
  }
  return rows;
}

/** The tools, the tileset's tiles and its terrains. Shapes and terrains are saved with the image. */
export function TilePalette({ sheet }: { sheet: ShownSheet }): ReactNode {
  const { slicing, change } = useSlicing(sheet.path);
  const { shapes, terrains } = slicing;
  const isOwnGrid = slicing.sheet === "grid";
  const stamp = useBrush((brush) => brush.stamp);
  const [chosenZoom, setZoom] = useState<number>();
  const zoom = chosenZoom ?? zoomFor(TILE_SIDE / sheet.frames[0].width);
  const terrain =
    stamp.length === 1 && stamp[0].length === 1 ? terrains.find(({ name }) => name === stamp[0][0]) : undefined;
  const frames = terrain ? blockOf(terrain, sheet.frames) : stamp.flat().filter((tile) => typeof tile === "number");

  const setShape = (shape: unknown): void => {
    const chosen = new Set(frames);
    const own = shape === "solid" ? [] : [...chosen].map((frame) => ({ frame, shape }));
    const all = [...shapes.filter(({ frame }) => !chosen.has(frame)), ...own];
    change("Set Tile Shape", { shapes: all.sort((a, b) => a.frame - b.frame) });
  };
  const addTerrain = (): void => {
    const side = stamp.length;
    if (![3, 4].includes(side) || frames.length !== side * side) {
      notify("Select a block of 3 × 3 or 4 × 4 tiles first.");
      return;
    }
    const name = unusedName("terrain", terrains);
    change("Add Terrain", { terrains: [...terrains, { name, first: frames[0], block: `${side}x${side}` }] });
    paintWith([[name]]);
  };
  const editTerrain = (name: string, value: unknown): void => {
    const edited = terrains.map((each) => (each === terrain ? { ...each, [name]: value } : each));
    if (name !== "name") change("Edit Terrain", { terrains: edited });
    else if (terrain) renameTerrain(sheet.path as string, terrains, terrain.name, value as string).catch(reportFailure);
  };

  return (
    <>
      <div className="sheet-main">
        <div className="toolbar">
          {tileCommands.map((command) => (
            <CommandButton key={command.title} command={command} />
          ))}
          <span className="spacer" />
          {isOwnGrid && frames.length > 0 && (
            <div className="tile-shape">
              <span className="muted">Shape</span>
              <FieldEditor
                field={SHAPE}
                label="Tile shape"
                value={shapes.find(({ frame }) => frame === frames[0])?.shape ?? "solid"}
                onChange={setShape}
              />
            </div>
          )}
          <IconButton icon={Scissors} label="Slice Sheet" onClick={() => openSlicer(sheet.path as string)} />
          <ZoomButtons zoom={zoom} onChange={setZoom} />
        </div>
        <div className="scroll sheet-stage">
          <SheetView
            sheet={sheet}
            label="Palette"
            zoom={zoom}
            selected={frames}
            onSweep={(sweep) => sweep.frames.length > 0 && paintWith(stampOf(sweep.frames, layoutOf(sheet).columns))}
          >
            {shapes.map(({ frame, shape }) => {
              const { x, y, width, height } = sheet.frames[frame] ?? {};
              return (
                width && (
                  <path
                    key={frame}
                    className="tile-mark"
                    d={SHAPE_MARKS[shape]}
                    transform={`matrix(${width} 0 0 ${height} ${x} ${y})`}
                  />
                )
              );
            })}
          </SheetView>
        </div>
      </div>
      {isOwnGrid && (
        <div className="scroll sheet-side">
          <div className="sheet-heading">
            <strong className="spacer">Terrains</strong>
            <IconButton icon={Plus} label="New Terrain from Selected Tiles" onClick={addTerrain} />
          </div>
          {terrains.length === 0 && (
            <p className="muted sheet-hint">
              A terrain picks its own edges and corners. Select a block of 3 × 3 or 4 × 4 tiles, then press +.
            </p>
          )}
          {[...terrains.entries()].map(([at, each]) => (
            <div key={at} className="list-row" aria-current={each === terrain}>
              <button type="button" className="sheet-row spacer" onClick={() => paintWith([[each.name]])}>
                <FramePicture className="tile-swatch" sheet={sheet} area={sheet.frames[each.first + 1]} />
                <span className="ellipsis">{each.name}</span>
              </button>
              <IconButton
                icon={X}
                label={`Remove ${each.name}`}
                onClick={() => change("Remove Terrain", { terrains: terrains.toSpliced(at, 1) })}
              />
            </div>
          ))}
          {terrain && (
            <div className="sheet-fields">
              <FieldRows fields={tilesetFields.terrains.item.fields} values={terrain} onChange={editTerrain} />
            </div>
          )}
        </div>
      )}
    </>
  );
}
