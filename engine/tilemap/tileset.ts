import { field, type Values } from "../core/field.ts";
import { clamp } from "../core/scalar.ts";
import type { Frames } from "../render/sheet.ts";

const frame = { min: 0, integer: true };
const SHAPES = ["solid", "none", "oneWay", "rampUp", "rampDown"] as const;
export type TileShape = (typeof SHAPES)[number];

/** The import settings that make a grid of frames a tileset. */
export const tilesetFields = {
  shapes: field.list(field.group({ frame: field.number(frame), shape: field.enum(SHAPES) }), {
    help: "How tiles collide. Those not listed are solid.",
  }),
  terrains: field.list(
    field.group({
      name: field.string({ default: "terrain" }),
      first: field.number({ ...frame, help: "The top left frame of the block." }),
      block: field.enum(["3x3", "4x4"], { help: "4x4 adds a column and a row for strips that are one tile thick." }),
      corners: field.number({ ...frame, default: -1, min: -1, help: "A frame with all four inner corners, or -1." }),
    }),
    { help: "Autotiles: blocks of frames from which each cell takes the one that suits its neighbours." },
  ),
};

export type Tileset = Values<typeof tilesetFields>;
export type Terrain = Tileset["terrains"][number];

export interface TileLayout {
  columns: number;
  /** From one frame to the next, in pixels. */
  strideX: number;
  strideY: number;
}

export function layoutOf({ frames }: Pick<Frames, "frames">): TileLayout {
  const [first] = frames;
  const nextRow = frames.findIndex(({ y }) => y !== first.y);
  const columns = nextRow < 0 ? frames.length : nextRow;
  const stride = (index: number, axis: "x" | "y"): number =>
    frames[clamp(index, 0, frames.length - 1)][axis] - first[axis];
  return { columns, strideX: columns > 1 ? stride(1, "x") : 0, strideY: stride(columns, "y") };
}
