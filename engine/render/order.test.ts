import fc from "fast-check";
import { expect, test } from "vitest";
import { orderOf } from "./order.ts";

test("depths come out as a stable sort gives them, on both sides of zero", () => {
  const depth = fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom(-2, -0, 0, 3));
  fc.assert(
    fc.property(fc.array(depth, { maxLength: 60 }), (depths) => {
      expect([...orderOf(depths)]).toEqual([...depths.keys()].sort((a, b) => depths[a] - depths[b]));
    }),
    { seed: 1 },
  );
});
