import { expect, test } from "vitest";
import { typedNumber } from "./arithmetic.ts";

test.each([
  ["2*3", 6],
  [" 1,5 ", 1.5],
  ["0,1+0,2", 0.3],
  ["-(1+2)/4", -0.75],
  ["-2^2", -4],
  ["2^-1", 0.5],
  ["1e-3", 0.001],
  ["−3 × 2", -6],
  ["１２", 12],
  [".5 m", 0.5],
  ["*=1+1", 20],
  ["-=4", 6],
  ["-4", -4],
  ["180/pi*pi", 180],
])("typing %j over 10 gives %d", (text, value) => {
  expect(typedNumber(text, 10, "m")).toBe(value);
});

test.each(["", "abc", "1,234.5", "1 2", "(1", "2*", "(".repeat(5000)])("malformed text %# is no number", (text) => {
  expect(typedNumber(text, 10)).toBeNaN();
});
