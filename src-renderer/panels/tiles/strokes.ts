import { clamp } from "../../../engine/core/scalar.ts";
import { TILE_LIMIT, type Tile } from "../../../engine/tilemap/row.ts";
import type { CellBox, TileGrid } from "../../../engine/tilemap/tile-grid.ts";

export interface Cell {
  x: number;
  y: number;
}

/** What the brush lays: rows of tiles, from the top down. */
export type Stamp = readonly (readonly Tile[])[];

export const ERASER: Stamp = [[null]];

export function boxBetween(a: Cell, b: Cell): CellBox {
  const [left, bottom] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { left, bottom, right: Math.max(a.x, b.x) + 1, top: Math.max(a.y, b.y) + 1 };
}

/** What a stamp covers with its top left on a cell. */
export function boxOfStamp(stamp: Stamp, { x, y }: Cell): CellBox {
  return { left: x, right: x + stamp[0].length, top: y + 1, bottom: y + 1 - stamp.length };
}

const wrapped = <Item>(items: readonly Item[], index: number): Item => items.at(index % items.length) as Item;

/** Fills a box with a stamp that repeats from `anchor`. A gap in a larger stamp leaves its cell alone. */
export function paintBox(grid: TileGrid, box: CellBox, stamp: Stamp, anchor: Cell): void {
  const [left, bottom, right, top] = [box.left, box.bottom, box.right, box.top].map((side) =>
    clamp(side, -TILE_LIMIT, TILE_LIMIT + 1),
  );
  const isSingle = stamp.length === 1 && stamp[0].length === 1;
  for (let y = bottom; y < top && left < right; y++) {
    if (isSingle) grid.set(left, y, stamp[0][0], right - left);
    for (let x = left; x < right && !isSingle; x++) {
      const tile = wrapped(wrapped(stamp, anchor.y - y), x - anchor.x);
      if (tile !== null) grid.set(x, y, tile);
    }
  }
}

/** Lays the stamp on every cell of the way, so that a quick stroke has no gaps. */
export function paintLine(grid: TileGrid, from: Cell, to: Cell, stamp: Stamp, anchor: Cell): void {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  for (let step = 0; step <= steps; step++) {
    const along = (axis: "x" | "y"): number => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / (steps || 1));
    paintBox(grid, boxOfStamp(stamp, { x: along("x"), y: along("y") }), stamp, anchor);
  }
}

/** Paints the touching cells that hold what `start` holds. An open space ends at the box around the layer's tiles. */
export function floodFill(grid: TileGrid, start: Cell, stamp: Stamp): void {
  const { left, bottom, right, top } = grid.bounds;
  const wanted = grid.cellAt(start.x, start.y);
  const isTaken = new Uint8Array((right - left) * (top - bottom));
  const indexOf = (x: number, y: number): number => (y - bottom) * (right - left) + x - left;
  const isOpen = (x: number, y: number): boolean =>
    x >= left && x < right && y >= bottom && y < top && !isTaken[indexOf(x, y)] && grid.cellAt(x, y) === wanted;
  const spans = [boxBetween(start, start)];
  for (const seeds = [start]; seeds.length > 0; ) {
    const { x, y } = seeds.pop() as Cell;
    if (!isOpen(x, y)) continue;
    let [from, to] = [x, x + 1];
    while (isOpen(from - 1, y)) from--;
    while (isOpen(to, y)) to++;
    isTaken.fill(1, indexOf(from, y), indexOf(to, y));
    spans.push({ left: from, right: to, bottom: y, top: y + 1 });
    for (const row of [y - 1, y + 1]) {
      for (let at = from, wasOpen = false; at < to; at++) {
        const opens = isOpen(at, row);
        if (opens && !wasOpen) seeds.push({ x: at, y: row });
        wasOpen = opens;
      }
    }
  }
  for (const span of spans) paintBox(grid, span, stamp, start);
}

export function stampFrom(grid: TileGrid, { left, bottom, right, top }: CellBox): Stamp {
  return Array.from({ length: top - bottom }, (_, row) =>
    Array.from({ length: right - left }, (_, column) => grid.get(left + column, top - 1 - row)),
  );
}
