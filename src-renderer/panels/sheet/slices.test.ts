import { expect, test } from "vitest";
import { detectSlices, parseFrames, printFrames } from "./slices.ts";

test("separate patches become frames in reading order", () => {
  const picture = ["....##", "#...#.", ".#....", "......", "..###."];
  const data = [...picture.join("")].flatMap((pixel) => [0, 0, 0, pixel === "#" ? 255 : 0]);
  expect(detectSlices({ width: 6, height: 5, data })).toEqual([
    [0, 1, 2, 2],
    [4, 0, 2, 2],
    [2, 4, 3, 1],
  ]);
});

test("frame lists are read as people type them", () => {
  expect(parseFrames(" 0 - 2,7  6–4, ", 8)).toEqual([0, 1, 2, 7, 6, 5, 4]);
  expect(printFrames([0, 1, 2, 7, 7])).toBe("0-2, 7, 7");
  expect(() => parseFrames("2-8", 8)).toThrow('"2-8" is no frame or range of frames from 0 to 7.');
});
