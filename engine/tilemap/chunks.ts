import { DataTexture, RedIntegerFormat, UnsignedShortType } from "three";
import { BORDER, CHUNK_CELLS, CHUNK_TEXELS } from "./glsl.ts";
import type { CellBox, TileGrid } from "./tile-grid.ts";

/** A square of a grid's cells on the GPU. It is filled when first seen, and then only where rows have changed. */
export class Chunk {
  readonly #cells = new Uint16Array(CHUNK_TEXELS * CHUNK_TEXELS);
  readonly texture = new DataTexture(this.#cells, CHUNK_TEXELS, CHUNK_TEXELS, RedIntegerFormat, UnsignedShortType);
  readonly #rowStamps = new Float64Array(CHUNK_TEXELS).fill(-1);
  #stamp = 0;

  /** `x` and `y` are the cell of its first texel. */
  constructor(
    readonly x: number,
    readonly y: number,
  ) {}

  follow(grid: TileGrid): void {
    if (grid.stamp === this.#stamp) return;
    this.#stamp = grid.stamp;
    for (let line = 0; line < CHUNK_TEXELS; line++) {
      const row = grid.rows.get(this.y + line);
      if ((row?.stamp ?? 0) === this.#rowStamps[line]) continue;
      this.#rowStamps[line] = row?.stamp ?? 0;
      this.texture.needsUpdate = true;
      const texels = this.#cells.subarray(line * CHUNK_TEXELS, (line + 1) * CHUNK_TEXELS).fill(0);
      const skipped = this.x - (row?.start ?? 0);
      if (row && skipped > -CHUNK_TEXELS) {
        texels.set(row.cells.subarray(Math.max(0, skipped), skipped + CHUNK_TEXELS), Math.max(0, -skipped));
      }
    }
  }
}

/** The parts of `bounds` that each chunk has, with the cell of that chunk's first texel. */
export function chunkAreas(bounds: CellBox): (CellBox & { x: number; y: number })[] {
  const startsOf = (from: number, to: number): number[] => {
    // The origin lies in the middle of a chunk, so that a small level takes only one.
    const first = Math.round(from / CHUNK_CELLS) * CHUNK_CELLS - CHUNK_CELLS / 2;
    const length = from < to ? Math.ceil((to - first) / CHUNK_CELLS) : 0;
    return Array.from({ length }, (_, at) => first + at * CHUNK_CELLS);
  };
  return startsOf(bounds.bottom, bounds.top).flatMap((y) =>
    startsOf(bounds.left, bounds.right).map((x) => ({
      x: x - BORDER,
      y: y - BORDER,
      left: Math.max(x, bounds.left),
      bottom: Math.max(y, bounds.bottom),
      right: Math.min(x + CHUNK_CELLS, bounds.right),
      top: Math.min(y + CHUNK_CELLS, bounds.top),
    })),
  );
}
