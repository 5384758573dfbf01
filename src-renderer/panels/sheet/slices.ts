import type { Quad } from "../../../engine/core/vector.ts";

/** The boxes around an image's separate patches of visible pixels, in reading order. */
export function detectSlices({ width, height, data }: Pick<ImageData, "width" | "height" | "data">): Quad[] {
  const isOpen = Uint8Array.from({ length: width * height }, (_, at) => (data[at * 4 + 3] > 0 ? 1 : 0));
  const boxes: Quad[] = [];
  for (let seed = isOpen.indexOf(1); seed >= 0; seed = isOpen.indexOf(1, seed)) {
    const top = Math.floor(seed / width);
    let [left, right, bottom] = [width, 0, top];
    isOpen[seed] = 0;
    for (const waiting = [seed]; waiting.length > 0; ) {
      const at = waiting.pop() as number;
      const [x, y] = [at % width, Math.floor(at / width)];
      [left, right, bottom] = [Math.min(left, x), Math.max(right, x), Math.max(bottom, y)];
      for (let row = Math.max(0, y - 1); row <= y + 1; row++) {
        for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
          if (isOpen[row * width + column] !== 1) continue;
          isOpen[row * width + column] = 0;
          waiting.push(row * width + column);
        }
      }
    }
    boxes.push([left, top, right - left + 1, bottom - top + 1]);
  }
  return inReadingOrder(boxes);
}

/** Boxes come from the top down. One that starts above the bottom of a row's first box is in that row. */
function inReadingOrder(boxes: readonly Quad[]): Quad[] {
  const rows: Quad[][] = [];
  for (const box of boxes) {
    const row = rows.at(-1);
    if (row && box[1] < row[0][1] + row[0][3]) row.push(box);
    else rows.push([box]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a[0] - b[0]));
}

/** As in "0-3, 7". */
export function printFrames(frames: readonly number[]): string {
  const runs: number[][] = [];
  for (const frame of frames) {
    const run = runs.at(-1);
    if (run?.at(-1) === frame - 1) run.push(frame);
    else runs.push([frame]);
  }
  return runs.map((run) => (run.length > 1 ? `${run[0]}-${run.at(-1)}` : run[0])).join(", ");
}

/** A range may run backwards. Throws if the text is no list of the sheet's frames. */
export function parseFrames(text: string, count: number): number[] {
  const words = text
    .replace(/\s*[-–]\s*/g, "-")
    .split(/[\s,]+/)
    .filter(Boolean);
  return words.flatMap((word) => {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(word) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (!(from < count && to < count))
      throw new Error(`"${word}" is no frame or range of frames from 0 to ${count - 1}.`);
    return Array.from({ length: Math.abs(to - from) + 1 }, (_, at) => from + at * Math.sign(to - from));
  });
}
