// A row's text is where it starts and then its tiles, as in "@-3 7 grass*12 .*2 0": a frame's number, a terrain's name
// or a dot for none, with a count after a star.

/** A frame's number, a terrain's name, or nothing. */
export type Tile = number | string | null;

/** Cells go from minus this to this, on both axes. */
export const TILE_LIMIT = 4096;
/** A cell holds 0 for nothing, a frame plus one, or this plus the index of a terrain's name. */
export const FIRST_TERRAIN = 0x8000;
export const MAX_TERRAINS = 64;
export const TERRAIN_NAME = /^\p{L}[\p{L}\p{N}_-]*$/u;

export interface Cells {
  /** The x of the first. */
  start: number;
  cells: Uint16Array;
}

/** `terrains` gains the names that it lacks. */
export function toCell(tile: Tile, terrains: string[]): number {
  if (tile === null) return 0;
  if (typeof tile === "number" && Number.isInteger(tile) && tile >= 0 && tile < FIRST_TERRAIN - 1) return tile + 1;
  const known = terrains.indexOf(tile as string);
  if (known >= 0) return FIRST_TERRAIN + known;
  if (typeof tile !== "string" || !TERRAIN_NAME.test(tile)) {
    throw new Error(`"${tile}" is no tile. Give a frame's number or a terrain's name.`);
  }
  if (terrains.length === MAX_TERRAINS) throw new Error(`A tilemap can have ${MAX_TERRAINS} terrains.`);
  return FIRST_TERRAIN + terrains.push(tile) - 1;
}

export function toTile(cell: number, terrains: readonly string[]): Tile {
  return cell === 0 ? null : cell < FIRST_TERRAIN ? cell - 1 : terrains[cell - FIRST_TERRAIN];
}

export function requireCell(x: number, y: number): void {
  if (Number.isInteger(x) && Number.isInteger(y) && Math.abs(x) <= TILE_LIMIT && Math.abs(y) <= TILE_LIMIT) return;
  throw new Error(`(${x}, ${y}) is no cell. Cells are whole numbers from -${TILE_LIMIT} to ${TILE_LIMIT}.`);
}

const scratch = new Uint16Array(TILE_LIMIT * 2 + 1);
const SPACE = 32;
const STAR = 42;
const ZERO = 48;

export function parseRow(text: string, terrains: string[]): Cells {
  let start = 0;
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    // A large map has a million of these words, so plain numbers are read without making strings.
    const from = at;
    let frame = 0;
    let star = -1;
    for (; at < text.length && text.charCodeAt(at) > SPACE; at++) {
      const digit = text.charCodeAt(at) - ZERO;
      if (digit === STAR - ZERO && star < 0) star = at;
      else if (star < 0) frame = digit >= 0 && digit <= 9 && frame >= 0 ? frame * 10 + digit : -1;
    }
    if (at === from) continue;
    const word = frame < 0 || star === from ? text.slice(from, star < 0 ? at : star) : frame;
    if (length === 0 && typeof word === "string" && word[0] === "@") {
      start = Number(word.slice(1));
      continue;
    }
    const cell = toCell(word === "." ? null : word, terrains);
    const count = star < 0 ? 1 : Number(text.slice(star + 1, at));
    if (!(count >= 1 && Number.isInteger(count))) throw new Error(`"${text.slice(from, at)}" has no whole count.`);
    if (count === 1) scratch[length] = cell;
    else scratch.fill(cell, length, length + count);
    length += count;
  }
  for (const x of [start, start + Math.max(0, length - 1)]) requireCell(x, 0);
  return { start, cells: scratch.slice(0, length) };
}

/** Empty for a row with no tiles. */
export function printRow({ start, cells }: Cells, terrains: readonly string[]): string {
  const first = cells.findIndex(Boolean);
  const last = cells.findLastIndex(Boolean);
  if (first < 0) return "";
  const words = [`@${start + first}`];
  for (let at = first, end = at; at <= last; at = end) {
    while (end <= last && cells[end] === cells[at]) end++;
    words.push(`${toTile(cells[at], terrains) ?? "."}${end - at > 1 ? `*${end - at}` : ""}`);
  }
  return words.join(" ");
}
