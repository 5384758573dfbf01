import type { Component } from "../core/component.ts";
import type { GivenShape } from "../physics/fields.ts";
import type { Frames } from "../render/sheet.ts";
import { FIRST_TERRAIN } from "./row.ts";
import type { TileGrid } from "./tile-grid.ts";
import type { Tilemap } from "./tilemap.ts";
import type { TileShape } from "./tileset.ts";

/** In cells. */
const SETBACK = 0.03;

interface Block {
  shape: TileShape;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Gives the shape of what a cell holds. A terrain has the shape of its first frame. */
export function shapeFinder({ tileset }: Frames, { terrains }: TileGrid): (cell: number) => TileShape {
  const listedShape = (wanted?: number): TileShape =>
    tileset?.shapes.find(({ frame }) => frame === wanted)?.shape ?? "solid";
  const known: TileShape[] = ["none"];
  const knownTerrains: TileShape[] = [];
  const terrainShape = (name: string): TileShape =>
    listedShape(tileset?.terrains.find((terrain) => terrain.name === name)?.first);
  return (cell) => {
    if (cell < FIRST_TERRAIN) known[cell] ??= listedShape(cell - 1);
    else knownTerrains[cell - FIRST_TERRAIN] ??= terrainShape(terrains[cell - FIRST_TERRAIN]);
    return cell < FIRST_TERRAIN ? known[cell] : knownTerrains[cell - FIRST_TERRAIN];
  };
}

/** Each run along a row is whole, so a floor or a ceiling has no joint. Equal runs above one another then merge. */
function mergeBlocks(grid: TileGrid, shapeOf: (cell: number) => TileShape): Block[] {
  const blocks: Block[] = [];
  let below = new Map<number, Block>();
  for (const [y, { start, cells }] of [...grid.rows].sort(([a], [b]) => a - b)) {
    const here = new Map<number, Block>();
    for (let at = 0, end = 1; at < cells.length; at = end++) {
      const shape = shapeOf(cells[at]);
      const isRamp = shape === "rampUp" || shape === "rampDown";
      while (!isRamp && end < cells.length && (cells[end] === cells[end - 1] || shapeOf(cells[end]) === shape)) end++;
      if (shape === "none") continue;
      let block = below.get(start + at);
      if (block && shape === "solid" && block.width === end - at && block.y + block.height === y) block.height++;
      else {
        block = { shape, x: start + at, y, width: end - at, height: 1 };
        blocks.push(block);
      }
      if (shape === "solid") here.set(block.x, block);
    }
    below = here;
  }
  return blocks;
}

/**
 * Rigid bodies catch on the joints between a wall's blocks. So each such wall gets one tall slab as its face, and the
 * blocks step back behind it. The slab stops just short of floors, where it would be a joint itself.
 */
function withWholeWalls(blocks: Block[]): Block[] {
  const walls = [-1, 1].flatMap((side) => {
    const byTop = new Map<string, { side: number; face: number; parts: Block[] }>();
    for (const block of blocks.filter(({ shape }) => shape === "solid")) {
      const face = side < 0 ? block.x : block.x + block.width;
      const wall = byTop.get(`${face} ${block.y}`) ?? { side, face, parts: [] };
      wall.parts.push(block);
      byTop.delete(`${face} ${block.y}`);
      byTop.set(`${face} ${block.y + block.height}`, wall);
    }
    return [...byTop.values()].filter(({ parts }) => parts.length > 1);
  });
  const slabs = walls.map(({ side, face, parts }): Block => {
    let height = -2 * SETBACK;
    for (const part of parts) {
      height += part.height;
      part.width -= SETBACK;
      if (side < 0) part.x += SETBACK;
    }
    return { shape: "solid", x: side < 0 ? face : face - 0.5, y: parts[0].y + SETBACK, width: 0.5, height };
  });
  return [...blocks, ...slabs];
}

export function tileColliders(
  grid: TileGrid,
  sheet: Frames,
  values: Component<typeof Tilemap>,
  isRigid = false,
): GivenShape[] {
  const { collision, layer, cellSize: cell } = values;
  if (collision === "none") return [];
  const blocks = mergeBlocks(grid, shapeFinder(sheet, grid));
  return (isRigid ? withWholeWalls(blocks) : blocks).map(({ shape, x, y, width, height }) => ({
    type: shape === "rampUp" || shape === "rampDown" ? "ramp" : "box",
    flat: true,
    offset: [(x + width / 2) * cell.x, (y + height / 2) * cell.y, 0],
    rotation: [0, shape === "rampDown" ? 180 : 0, 0],
    size: [width * cell.x, height * cell.y, 1],
    trigger: collision === "trigger",
    oneWay: shape === "oneWay",
    layer,
  }));
}
