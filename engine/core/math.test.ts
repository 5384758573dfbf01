import fc from "fast-check";
import { expect, test } from "vitest";
import { cos, sin } from "./math.ts";
import { compose, decompose, identity, invert, multiply, quaternionOf, setQuaternionAxes } from "./matrix.ts";

const seeded = { seed: 1, numRuns: 500 };
const between = (min, max) => fc.double({ min, max, noNaN: true });
const triple = (part) => fc.tuple(part, part, part);
const pose = fc.record({
  position: triple(between(-100, 100)),
  rotation: triple(between(-720, 720)),
  scale: triple(fc.oneof(between(0.1, 10), between(-10, -0.1))),
});
const expectClose = (actual, expected) => {
  for (const [at, value] of expected.entries()) expect(actual[at]).toBeCloseTo(value, 4);
};

test("sine and cosine agree with the native ones to the last digits", () => {
  fc.assert(
    fc.property(
      between(-1e6, 1e6),
      (x) => Math.abs(sin(x) - Math.sin(x)) < 4e-16 && Math.abs(cos(x) - Math.cos(x)) < 4e-16,
    ),
    seeded,
  );
  expect([sin(Number.NaN), cos(Infinity)]).toEqual([Number.NaN, Number.NaN]);
});

test("right angles are exact", () => {
  const matrix = compose({ position: [0, 0, 0], rotation: [0, 90, 180], scale: [1, 1, 1] });
  expect([...matrix].map((value) => value + 0)).toEqual([0, 0, 1, 0, -1, 0, 1, 0, 0, 0, 0, 0]);
});

test("a pose survives being taken apart, inverted and turned into a quaternion", () => {
  fc.assert(
    fc.property(pose, (given) => {
      const matrix = compose(given);
      expectClose(compose(decompose(matrix)), matrix);
      expectClose(multiply(invert(matrix), matrix), identity());
      const turn = compose({ ...given, position: [0, 0, 0], scale: [1, 1, 1] });
      const again = identity();
      setQuaternionAxes(again, quaternionOf(turn), 0);
      expectClose(again, turn);
    }),
    seeded,
  );
});
