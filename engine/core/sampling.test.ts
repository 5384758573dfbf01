import { expect, test } from "vitest";
import { field } from "./field.ts";
import { sampleCurve, sampleGradient } from "./sampling.ts";
import { toRunning, toStored } from "./values.ts";

test("a curve eases between keys given in any order, and holds beyond them", () => {
  const keys = [
    { at: 2, value: 4, ease: "step" },
    { at: 0, value: 0 },
    { at: 1, value: 2, ease: "smooth" },
    { at: 3, value: 9 },
  ];
  expect([-1, 0.5, 1.25, 2.9, 3, 7].map((at) => sampleCurve(keys, at))).toEqual([0, 1, 2.3125, 4, 9, 9]);
});

test("a gradient blends colour and alpha", () => {
  const stops = [
    { at: 0, color: "#ff0000" },
    { at: 1, color: "#0000ff00" },
  ];
  expect([0.25, 2].map((at) => sampleGradient(stops, at))).toEqual([
    [0.75, 0, 0.25, 0.75],
    [0, 0, 1, 0],
  ]);
});

test("a choice fills in the defaults of its type", () => {
  const rule = field.choice({ wait: { seconds: field.number({ default: 1 }) }, move: { by: field.vec2() } });
  expect(toStored(rule, toRunning(rule, { type: "move" }))).toEqual({ type: "move", by: [0, 0] });
  expect(toRunning(rule, { type: "unknown" })).toEqual({ type: "wait", seconds: 1 });
});
