import type { Hash } from "../core/hash.ts";
import { messageOf } from "../core/problem.ts";
import { type Cells, parseRow, printRow, requireCell, type Tile, toCell, toTile } from "./row.ts";

/** As files store them: by "y=N", from the top down. */
export type StoredRows = Readonly<Record<string, string>>;

/** From the bottom left cell to just past the top right one. */
export interface CellBox {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export interface Row extends Cells {
  /** No two contents share one, so caches can tell what has changed. */
  stamp: number;
  /** It differs from its stored text. */
  isEdited: boolean;
  /** A copy of the grid has it too, so it is copied before a write. */
  isShared: boolean;
}

let stamps = 0;

/** A layer's tiles: those stored, and what has been set since. Copies share their rows. */
export class TileGrid {
  readonly rows: Map<number, Row>;
  readonly terrains: string[];
  /** Changes with any row. */
  stamp = ++stamps;
  /** Whatever else its colliders were last made from. */
  shapeKey: string;
  #stored: StoredRows;

  constructor(from?: TileGrid) {
    for (const row of from?.rows.values() ?? []) row.isShared = true;
    this.rows = new Map(from?.rows);
    this.terrains = [...(from?.terrains ?? [])];
    this.shapeKey = from?.shapeKey ?? "";
    this.#stored = from ? from.#stored : {};
  }

  /** Reads the rows whose text has changed. Returns what was wrong with any, which are left empty. */
  follow(stored: StoredRows): string[] {
    const faults: string[] = [];
    for (const key in { ...this.#stored, ...stored }) {
      if (stored[key] === this.#stored[key]) continue;
      const y = /^y=(0|-?[1-9]\d*)$/.test(key) ? Number(key.slice(2)) : Number.NaN;
      this.rows.delete(y);
      this.stamp = ++stamps;
      if (!stored[key]) continue;
      try {
        if (Number.isNaN(y) || typeof stored[key] !== "string") throw new Error('A row is written "y=2": "@0 5 5 7".');
        requireCell(0, y);
        const { start, cells } = parseRow(stored[key], this.terrains);
        this.rows.set(y, { start, cells, stamp: this.stamp, isEdited: false, isShared: false });
      } catch (error) {
        faults.push(`In the row "${key}": ${messageOf(error)}`);
      }
    }
    this.#stored = { ...stored };
    return faults;
  }

  /** The stored rows with what has been set since. */
  toStored(): StoredRows {
    const texts = { ...this.#stored };
    for (const [y, row] of this.rows) {
      if (!row.isEdited) continue;
      texts[`y=${y}`] = printRow(row, this.terrains);
    }
    const height = ([key]: [string, string]): number => Number(key.slice(2)) || 0;
    return Object.fromEntries(
      Object.entries(texts)
        .filter(([, text]) => text)
        .sort((a, b) => height(b) - height(a)),
    );
  }

  cellAt(x: number, y: number): number {
    const row = this.rows.get(y);
    return row?.cells[x - row.start] ?? 0;
  }

  get(x: number, y: number): Tile {
    return toTile(this.cellAt(x, y), this.terrains);
  }

  /** Sets `count` cells from (x, y) rightwards. */
  set(x: number, y: number, tile: Tile, count = 1): void {
    requireCell(x, y);
    requireCell(x + count - 1, y);
    const cell = toCell(tile, this.terrains);
    if (count === 1 && cell === this.cellAt(x, y)) return;
    const row = this.#writable(y, x, x + count);
    row.cells.fill(cell, x - row.start, x - row.start + count);
    row.stamp = this.stamp = ++stamps;
  }

  /** Around the tiles. All zeros if there are none. */
  get bounds(): CellBox {
    const box = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
    for (const [y, { start, cells }] of this.rows) {
      const first = cells.findIndex(Boolean);
      if (first < 0) continue;
      box.left = Math.min(box.left, start + first);
      box.right = Math.max(box.right, start + cells.findLastIndex(Boolean) + 1);
      box.bottom = Math.min(box.bottom, y);
      box.top = Math.max(box.top, y + 1);
    }
    return box.left < box.right ? box : { left: 0, bottom: 0, right: 0, top: 0 };
  }

  /** The stored text is hashed with its component. */
  hashEdits(hash: Hash): void {
    for (const [y, row] of this.rows) {
      if (!row.isEdited) continue;
      hash.number(y);
      hash.text(printRow(row, this.terrains));
    }
  }

  #writable(y: number, from: number, to: number): Row {
    const old = this.rows.get(y);
    const [start, end] = old ? [old.start, old.start + old.cells.length] : [from, to];
    if (old?.isEdited && !old.isShared && from >= start && to <= end) return old;
    // It grows by half, so that filling a row cell by cell stays linear.
    const room = (end - start) >> 1;
    const left = from < start ? from - room : start;
    const cells = new Uint16Array((to > end ? to + room : end) - left);
    if (old) cells.set(old.cells, start - left);
    const row = { start: left, cells, stamp: 0, isEdited: true, isShared: false };
    this.rows.set(y, row);
    return row;
  }
}
