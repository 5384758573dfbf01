// Each run of alike tiles along a row is whole, so a floor or a ceiling has no joint. Equal solid runs above one another
// make one block. A shape is known by the run at its bottom, and follows from the rows alone, so an edit remakes only
// the shapes that it touches and gives just what a fresh start would.
//
// Rigid bodies catch on the joints between a wall's blocks. So there each such wall gets one tall slab as its face, and
// the blocks step back behind it. The slab stops just short of floors, where it would be a joint itself.

import type { Component } from "../core/component.ts";
import { firstWhere } from "../core/search.ts";
import type { GivenShape } from "../physics/fields.ts";
import type { KeyedShapes } from "../physics/shape-sources.ts";
import type { Frames } from "../render/sheet.ts";
import { FIRST_TERRAIN, TILE_LIMIT } from "./row.ts";
import type { TileGrid } from "./tile-grid.ts";
import type { Tilemap } from "./tilemap.ts";
import type { TileShape } from "./tileset.ts";

/** In cells. */
const SETBACK = 0.03;
const SLAB_WIDTH = 0.5;

interface Run {
  shape: TileShape;
  y: number;
  left: number;
  right: number;
}

/** What runs above one another have in common: both ends for a block, or one for a wall. */
const STACKS = ["block", "left", "right"] as const;
type Stack = (typeof STACKS)[number];

/** Gives the shape of what a cell holds. A terrain has the shape of its first frame. */
function shapeFinder({ tileset }: Frames, { terrains }: TileGrid): (cell: number) => TileShape {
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

function keyOf({ left, y }: Run, stack: Stack): number {
  return ((y + TILE_LIMIT) * (TILE_LIMIT * 2 + 1) + left + TILE_LIMIT) * STACKS.length + STACKS.indexOf(stack);
}

/** Among runs from left to right, the one that has this end at `x`. */
function findRun(runs: readonly Run[], end: "left" | "right", x: number): Run | undefined {
  const run = runs[firstWhere(runs, (other) => other[end] >= x)];
  return run?.[end] === x ? run : undefined;
}

/** Those of `runs` that `others` lack. */
function runsLacking(runs: readonly Run[], others: readonly Run[]): Run[] {
  return runs.filter(({ shape, left, right }) => {
    const other = findRun(others, "left", left);
    return other?.right !== right || other.shape !== shape;
  });
}

export class TileColliders {
  readonly #rows = new Map<number, Run[]>();
  readonly #editedRows = new Set<number>();
  readonly #shapeOf: (cell: number) => TileShape;
  readonly #stacks: readonly Stack[];

  constructor(
    private readonly grid: TileGrid,
    sheet: Frames,
    private readonly values: Pick<Component<typeof Tilemap>, "collision" | "layer" | "cellSize">,
    private readonly hasSlabs: boolean = false,
  ) {
    this.#shapeOf = shapeFinder(sheet, grid);
    this.#stacks = hasSlabs ? STACKS : ["block"];
    if (values.collision !== "none") for (const y of grid.rows.keys()) this.#rows.set(y, this.#readRow(y));
  }

  get shapes(): KeyedShapes {
    const shapes = new Map<number, GivenShape>();
    for (const run of [...this.#rows.values()].flat()) {
      for (const stack of this.#stacks) {
        const shape = this.#shapeFrom(run, stack);
        if (shape) shapes.set(keyOf(run, stack), shape);
      }
    }
    return shapes;
  }

  /** Call when a cell of the row has changed. Returns whether that changes any shape. */
  noteEdit(y: number, before: number, after: number): boolean {
    const matters = this.values.collision !== "none" && this.#shapeOf(before) !== this.#shapeOf(after);
    if (matters) this.#editedRows.add(y);
    return matters;
  }

  takeEdits(): KeyedShapes {
    const changed = [...this.#editedRows].flatMap((y) => {
      const [before, after] = [this.#rows.get(y) ?? [], this.#readRow(y)];
      this.#rows.set(y, after);
      return [...runsLacking(before, after), ...runsLacking(after, before)];
    });
    this.#editedRows.clear();
    const edits = new Map<number, GivenShape | undefined>();
    const seen = new Set<number>();
    for (const run of changed) for (const stack of this.#stacks) edits.set(keyOf(run, stack), undefined);
    for (const near of changed.flatMap((run) => this.#sharingAnEnd(run))) {
      for (const stack of this.#stacks) {
        // Down to where its stack begins, unless an earlier walk has passed here.
        for (let run: Run | undefined = near; run && !seen.has(keyOf(run, stack)); run = this.#next(run, stack, -1)) {
          seen.add(keyOf(run, stack));
          if (!this.#next(run, stack, -1)) edits.set(keyOf(run, stack), this.#shapeFrom(run, stack));
        }
        if (!edits.has(keyOf(near, stack))) edits.set(keyOf(near, stack), undefined);
      }
    }
    return edits;
  }

  #readRow(y: number): Run[] {
    const { start, cells } = this.grid.rows.get(y) ?? { start: 0, cells: [] };
    const shapeOf = this.#shapeOf;
    const runs: Run[] = [];
    for (let at = 0, end = 1; at < cells.length; at = end++) {
      const shape = shapeOf(cells[at]);
      const isRamp = shape === "rampUp" || shape === "rampDown";
      while (!isRamp && end < cells.length && (cells[end] === cells[end - 1] || shapeOf(cells[end]) === shape)) end++;
      if (shape !== "none") runs.push({ shape, y, left: start + at, right: start + end });
    }
    return runs;
  }

  /** In its own row and the two beside it. */
  #sharingAnEnd({ y, left, right }: Run): Run[] {
    return [y - 1, y, y + 1]
      .map((row) => this.#rows.get(row) ?? [])
      .flatMap((runs) => [findRun(runs, "left", left) ?? [], findRun(runs, "right", right) ?? []].flat());
  }

  /** The run of the same stack, one row up or down. */
  #next(run: Run, stack: Stack, rise: 1 | -1): Run | undefined {
    const end = stack === "right" ? "right" : "left";
    const next = run.shape === "solid" ? findRun(this.#rows.get(run.y + rise) ?? [], end, run[end]) : undefined;
    return next?.shape === "solid" && (stack !== "block" || next.right === run.right) ? next : undefined;
  }

  /** The shape of the stack that begins with this run, if one does. */
  #shapeFrom(bottom: Run, stack: Stack): GivenShape | undefined {
    if (this.#next(bottom, stack, -1)) return undefined;
    const { shape, y, left, right } = bottom;
    let top = bottom;
    let hasJoints = false;
    for (let run: Run | undefined = bottom; run; run = this.#next(run, stack, 1)) {
      top = run;
      hasJoints ||= run.left !== left || run.right !== right;
    }
    if (stack !== "block") {
      const x = stack === "left" ? left : right - SLAB_WIDTH;
      return hasJoints ? this.#box(shape, x, y + SETBACK, x + SLAB_WIDTH, top.y + 1 - SETBACK) : undefined;
    }
    const setback = (wall: Stack): number =>
      this.hasSlabs && (this.#next(bottom, wall, -1) || this.#next(top, wall, 1)) ? SETBACK : 0;
    return this.#box(shape, left + setback("left"), y, right - setback("right"), top.y + 1);
  }

  #box(shape: TileShape, left: number, bottom: number, right: number, top: number): GivenShape {
    const { collision, layer, cellSize: cell } = this.values;
    return {
      type: shape === "rampUp" || shape === "rampDown" ? "ramp" : "box",
      flat: true,
      offset: [((left + right) / 2) * cell.x, ((bottom + top) / 2) * cell.y, 0],
      rotation: [0, shape === "rampDown" ? 180 : 0, 0],
      size: [(right - left) * cell.x, (top - bottom) * cell.y, 1],
      trigger: collision === "trigger",
      oneWay: shape === "oneWay",
      layer,
    };
  }
}
