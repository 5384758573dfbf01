import { Brush, Eraser, PaintBucket, Pipette, Square } from "lucide-react";
import { type Matrix4, Plane, Vector3 } from "three";
import type { Entity } from "../../../engine/core/entity.ts";
import { clamp } from "../../../engine/core/scalar.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { TILE_LIMIT } from "../../../engine/tilemap/row.ts";
import { type CellBox, TileGrid } from "../../../engine/tilemap/tile-grid.ts";
import { Tilemap, Tiles } from "../../../engine/tilemap/tilemap.ts";
import { showPanel } from "../../state/layout.ts";
import { notify } from "../../state/messages.ts";
import { editScene } from "../../state/scene-actions.ts";
import { selectEntities } from "../../state/selection.ts";
import { type Command, defineCommand } from "../../ui/command.ts";
import type { Pen } from "../scene/pen.ts";
import { matrixOf, useSight } from "../scene/sight.ts";
import { type Drag, setViewportTool, useViewportTool, type ViewPointer, type ViewportTool } from "../scene/tool.ts";
import { activeLayer, useBrush } from "./layers.ts";
import * as strokes from "./strokes.ts";

type Mode = "brush" | "rectangle" | "fill" | "erase" | "pick";

/** How many cells of grid are drawn around the pointer. */
const GUIDE = 3;
/** The box that a rectangle or a pick has reached. */
let dragged: CellBox | undefined;

function cellsToWorld(layer: Entity): Matrix4 {
  const { x, y } = layer.get(Tilemap).cellSize;
  return matrixOf(layer).scale(new Vector3(x, y, 1));
}

function cellUnder(layer: Entity, { ray }: ViewPointer): strokes.Cell | undefined {
  const local = ray.clone().applyMatrix4(cellsToWorld(layer).invert());
  const point = local.intersectPlane(new Plane(new Vector3(0, 0, 1)), new Vector3());
  const whole = (value: number): number => clamp(Math.floor(value), -TILE_LIMIT, TILE_LIMIT);
  return point && Number.isFinite(point.x + point.y) ? { x: whole(point.x), y: whole(point.y) } : undefined;
}

/** Shift erases and Control or Command picks, with any tool. */
function intentOf(mode: Mode, { shift, mod }: ViewPointer): { mode: Mode; stamp: strokes.Stamp } {
  const stamp = mode === "erase" || shift ? strokes.ERASER : useBrush.getState().stamp;
  return mod || mode === "pick" ? { mode: "pick", stamp: strokes.ERASER } : { mode, stamp };
}

function press(chosen: Mode, pointer: ViewPointer): Drag | undefined {
  const layer = activeLayer();
  const start = layer && cellUnder(layer, pointer);
  if (!start) return;
  const { mode, stamp } = intentOf(chosen, pointer);
  if (mode !== "pick" && useSight.getState().sight?.sets.locked[layer.slot])
    return void notify(`"${layer.name}" is locked.`);
  useBrush.setState({ layer: layer.id });
  const { game } = layer;
  const { grids } = game.use(Tiles);
  const before = grids.get(layer) as TileGrid;
  let grid = new TileGrid(before);
  let last = start;
  // A stroke is shown from a copy and stored once, since each edit sends the whole layer to the backend.
  const show = (shown: TileGrid): void => {
    if (layer.has(Tilemap)) grids.set(layer, shown);
    game.resources.changed.emit();
  };
  const reach = (cell: strokes.Cell): void => {
    if (mode === "rectangle" || mode === "pick") dragged = strokes.boxBetween(start, cell);
    if (mode === "pick") return;
    if (dragged) {
      grid = new TileGrid(before);
      strokes.paintBox(grid, dragged, stamp, start);
    } else if (mode === "fill") strokes.floodFill(grid, cell, stamp);
    else strokes.paintLine(grid, last, cell, stamp, start);
    show(grid);
  };
  reach(start);
  return {
    move(moved) {
      const cell = cellUnder(layer, moved);
      if (!cell || mode === "fill" || (cell.x === last.x && cell.y === last.y)) return;
      reach(cell);
      last = cell;
    },
    release() {
      show(before);
      const label = stamp === strokes.ERASER ? "Erase Tiles" : "Paint Tiles";
      if (mode !== "pick") editScene(label, (draft) => setField(draft, layer.id, Tilemap, "rows", grid.toStored()));
      const picked = mode === "pick" && dragged ? strokes.stampFrom(before, dragged) : [];
      if (!picked.some((row) => row.some((tile) => tile !== null))) return;
      useBrush.setState({ stamp: picked });
      if (chosen === "pick" || chosen === "erase") setViewportTool(TOOLS.brush);
    },
    finish() {
      dragged = undefined;
      show(before);
      // Catches up with any change that came during the stroke.
      game.store(Tilemap).changed.emit(layer);
    },
  };
}

function draw(chosen: Mode, pen: Pen, pointer: ViewPointer | undefined): void {
  const layer = activeLayer();
  const cell = layer && pointer && cellUnder(layer, pointer);
  if (!cell) return;
  const { mode, stamp } = intentOf(chosen, pointer);
  const { left, bottom, right, top } = dragged ?? strokes.boxOfStamp(mode === "brush" ? stamp : strokes.ERASER, cell);
  pen.matrix = cellsToWorld(layer);
  pen.color = "#8a93a6";
  for (let x = cell.x - GUIDE + 1; x <= cell.x + GUIDE; x++) {
    for (let y = cell.y - GUIDE + 1; y <= cell.y + GUIDE; y++) {
      pen.line([
        [x - 0.08, y, 0],
        [x + 0.08, y, 0],
      ]);
      pen.line([
        [x, y - 0.08, 0],
        [x, y + 0.08, 0],
      ]);
    }
  }
  pen.color = mode !== "pick" && stamp === strokes.ERASER ? "#ff7d7d" : "#ffffff";
  pen.loop([
    [left, bottom, 0],
    [right, bottom, 0],
    [right, top, 0],
    [left, top, 0],
  ]);
}

function toolFor(mode: Mode): ViewportTool {
  return {
    cursor: "crosshair",
    press: (pointer) => press(mode, pointer),
    draw: (pen, pointer) => draw(mode, pen, pointer),
  };
}

const TOOLS: Record<Mode, ViewportTool> = {
  brush: toolFor("brush"),
  rectangle: toolFor("rectangle"),
  fill: toolFor("fill"),
  erase: toolFor("erase"),
  pick: toolFor("pick"),
};

function chooses(mode: Mode, description: Omit<Command, "run">): Command {
  return defineCommand({
    ...description,
    enabled: () => activeLayer() !== undefined,
    checked: () => useViewportTool.getState().tool === TOOLS[mode],
    run() {
      selectEntities([(activeLayer() as Entity).id]);
      showPanel("tiles");
      setViewportTool(TOOLS[mode]);
    },
  });
}

export const tileCommands: readonly Command[] = [
  chooses("brush", { title: "Tile Brush", icon: Brush, shortcut: "P" }),
  chooses("rectangle", { title: "Tile Rectangle", icon: Square, shortcut: "M" }),
  chooses("fill", { title: "Tile Fill", icon: PaintBucket, shortcut: "K" }),
  chooses("erase", { title: "Tile Eraser", icon: Eraser, shortcut: "Shift+P" }),
  chooses("pick", { title: "Tile Picker", icon: Pipette, shortcut: "I" }),
];

/** Keeps the tool if it lays tiles, and otherwise takes the brush. */
export function paintWith(stamp: strokes.Stamp): void {
  useBrush.setState({ stamp });
  const { tool } = useViewportTool.getState();
  if (tool !== TOOLS.rectangle && tool !== TOOLS.fill) setViewportTool(TOOLS.brush);
}
