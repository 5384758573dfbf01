// How an image's import settings cut it into a sprite sheet. The importer and the slicing editor both use it.

import { field, type Values } from "../core/field.ts";
import type { SheetAnimation, SheetFrame, SheetInfo } from "../render/sheet.ts";
import { TERRAIN_NAME } from "../tilemap/row.ts";
import { layoutOf, type Terrain, tilesetFields } from "../tilemap/tileset.ts";

export const DEFAULT_FPS = 10;
export const MAX_SHEET_FRAMES = 65_536;

const IF_GRID = { sheet: ["grid"] };
const IF_CUT = { sheet: ["grid", "free"] };
const pixels = { min: 0, integer: true, unit: "px" };

export const clipFields = {
  name: field.string({ default: "clip" }),
  frames: field.list(field.number({ min: 0, integer: true })),
  fps: field.number({ default: DEFAULT_FPS, min: 0.01, label: "Rate", unit: "fps" }),
  loop: field.boolean({ default: true }),
};

export const slicingFields = {
  sheet: field.enum(["none", "grid", "free"], {
    label: "Sprite sheet",
    help: "A grid cuts the image into frames, row by row. Free frames are drawn in the slicing editor.",
  }),
  cell: field.vec2({ ...pixels, default: [32, 32], min: 1, when: IF_GRID }),
  margin: field.number({ ...pixels, when: IF_GRID, help: "Around the whole grid." }),
  spacing: field.number({ ...pixels, when: IF_GRID, help: "Between cells." }),
  slices: field.list(field.vec4(pixels), { hidden: true, help: "Each free frame's x, y, width and height." }),
  clips: field.list(field.group(clipFields), { hidden: true, when: IF_CUT }),
  shapes: { ...tilesetFields.shapes, hidden: true },
  terrains: { ...tilesetFields.terrains, hidden: true },
};

export type Slicing = Values<typeof slicingFields>;
type Size = { width: number; height: number };

function gridRectangles(size: Size, { margin, spacing, cell }: Slicing): (readonly number[])[] {
  const count = (length: number, step: number): number =>
    Math.max(0, Math.floor((length - 2 * margin + spacing) / (step + spacing)));
  const columns = count(size.width, cell.x);
  const length = columns * count(size.height, cell.y);
  if (!(length > 0)) throw new Error(`No cell of ${cell.x} × ${cell.y} fits. Change the grid in the import settings.`);
  if (length > MAX_SHEET_FRAMES) throw new Error(`The grid has more than ${MAX_SHEET_FRAMES} cells. Make them larger.`);
  return Array.from({ length }, (_, at) => [
    margin + (at % columns) * (cell.x + spacing),
    margin + Math.floor(at / columns) * (cell.y + spacing),
    cell.x,
    cell.y,
  ]);
}

/** Throws if the grid does not fit. */
function cutFrames(size: Size, slicing: Slicing): SheetFrame[] {
  const rectangles =
    { none: [], free: slicing.slices, grid: undefined }[slicing.sheet] ?? gridRectangles(size, slicing);
  return rectangles.map(([x, y, width, height], at) => ({
    name: String(at),
    x,
    y,
    width,
    height,
    duration: 1 / DEFAULT_FPS,
  }));
}

/** The frames of a terrain's block, row by row. */
export function blockOf({ first, block }: Terrain, frames: SheetFrame[]): number[] {
  const side = block === "4x4" ? 4 : 3;
  const { columns } = layoutOf({ frames });
  return Array.from({ length: side * side }, (_, at) => first + Math.floor(at / side) * columns + (at % side));
}

function terrainFaults(terrain: Terrain, frames: SheetFrame[]): string[] {
  const { name, first, block, corners } = terrain;
  const { columns } = layoutOf({ frames });
  const fits =
    (first % columns) + Number(block[0]) <= columns && Math.max(corners, ...blockOf(terrain, frames)) < frames.length;
  if (!TERRAIN_NAME.test(name)) return [`The terrain "${name}" needs a name of one word that starts with a letter.`];
  return fits ? [] : [`The terrain "${name}" runs past the edge of the grid.`];
}

/** What cannot work is left out and named in `faults`, so that the rest of the sheet still does. */
export function cutSheet(size: Size, slicing: Slicing): Omit<SheetInfo, "image"> & { faults: string[] } {
  const frames = cutFrames(size, slicing);
  const faults: string[] = [];
  const animations = new Map<string, SheetAnimation>();
  for (const { name, fps, loop, frames: listed } of slicing.clips) {
    const known = listed.filter((index) => frames[index]);
    if (known.length < listed.length) faults.push(`The clip "${name}" has frames that the sheet lacks.`);
    if (animations.has(name)) faults.push(`Two clips are named "${name}".`);
    else animations.set(name, { frames: known, fps, ...(!loop && { repeat: 1 }) });
  }
  const { shapes, terrains } = slicing;
  const isTileset = slicing.sheet === "grid" && shapes.length + terrains.length > 0;
  if (isTileset) faults.push(...terrains.flatMap((terrain) => terrainFaults(terrain, frames)));
  return {
    frames,
    animations: Object.fromEntries(animations),
    faults,
    ...(isTileset && { tileset: { shapes, terrains } }),
  };
}
