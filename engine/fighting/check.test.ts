import { expect, test } from "vitest";
import { checkMoves } from "./check.ts";

function warningsOf(moves) {
  const messages = [];
  checkMoves({ moves }, { moves }, (_severity, _path, message) => messages.push(message));
  return messages;
}

test("a move whose input another always takes is reported", () => {
  expect(warningsOf({ rise: { input: "623L/M/H" }, comet: { input: "623H" } })).toEqual([
    expect.stringContaining('In "comet": "rise" takes the same input first'),
  ]);
});

test.each([
  ["another button", { input: "623L" }],
  ["another state", { input: "623H", states: ["airborne"] }],
  ["a cost", { input: "623H", cost: 500 }],
  ["a cancel into it", { input: "623H", cancels: [{ into: ["comet"] }] }],
])("%s lets two moves share a motion", (_, rise) => {
  expect(warningsOf({ rise, comet: { input: "623H" } })).toEqual([]);
});

test("a projectile that names no move is reported", () => {
  expect(warningsOf({ cast: { projectiles: [{ frame: 3 }] } })).toEqual([expect.stringContaining("names no move")]);
});
