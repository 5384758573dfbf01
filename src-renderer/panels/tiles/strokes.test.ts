import { expect, test } from "vitest";
import { TileGrid } from "../../../engine/tilemap/tile-grid.ts";
import { ERASER, floodFill, paintBox, paintLine } from "./strokes.ts";

function after(rows, paint) {
  const grid = new TileGrid();
  grid.follow(rows);
  paint(grid);
  return grid.toStored();
}
const origin = { x: 0, y: 0 };

test("a quick stroke leaves no gaps, and a stamp keeps its pattern along it", () => {
  expect(after({}, (grid) => paintLine(grid, origin, { x: -4, y: 0 }, [[1, 2]], origin))).toEqual({
    "y=0": "@-4 1 2 1 2 1 2",
  });
});

test("a fill stops at other tiles, and an open one at the layer's edge", () => {
  const rows = { "y=2": "1*5 . 1", "y=1": "1 . 1 . 1", "y=0": "1 .*3 1", "y=-1": "1*5" };
  expect(after(rows, (grid) => floodFill(grid, { x: 1, y: 1 }, [[7]]))).toEqual({
    ...rows,
    "y=1": "@0 1 7 1 7 1",
    "y=0": "@0 1 7*3 1",
  });
  expect(after(rows, (grid) => floodFill(grid, { x: 5, y: 2 }, [[7]]))["y=-1"]).toBe("@0 1*5 7*2");
});

test("erasing a whole row removes its line, and a box is cut at the limit", () => {
  const box = { left: -9999, right: 9999, bottom: 0, top: 1 };
  expect(after({ "y=0": "1*3", "y=1": "2" }, (grid) => paintBox(grid, box, ERASER, origin))).toEqual({ "y=1": "2" });
});
