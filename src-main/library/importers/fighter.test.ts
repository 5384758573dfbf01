import { expect, test } from "vitest";
import { diorama, makeProject } from "../../../test-support/projects.mjs";

test("faults in fighters are reported in the file that has them, by line", () => {
  const fighter = (members) => ({ version: 1, ...members });
  const project = makeProject({
    "base.fighter": fighter({ moves: { jab: { input: "qcf+punch" }, toss: {} } }),
    "good.fighter": fighter({
      base: { asset: "base.fighter" },
      moves: {
        jab: { next: "toss", cancels: [{ into: ["special", "toss"] }] },
        kick: { input: " 236 l + m " },
        gone: null,
      },
    }),
    "slips.fighter": fighter({
      base: { asset: "base.fighter" },
      moves: { toss: null, a: { next: "toss" }, b: { frames: "ten" }, c: { boxes: [{ from: 30 }] }, d: 5 },
    }),
    "egg.fighter": fighter({ base: { asset: "hen.fighter" } }),
    "hen.fighter": fighter({ base: { asset: "egg.fighter" } }),
  });
  const { status, json } = diorama("check", project, "--json");
  expect(status).toBe(1);
  expect(json.problems.map(({ path, line, message }) => `${path}:${line} ${message}`).sort()).toEqual([
    expect.stringMatching(/^base.fighter:5 In "jab": "qcf\+punch" is no input/),
    expect.stringMatching(/^egg.fighter:3 It inherits from itself/),
    expect.stringMatching(/^hen.fighter:3 It inherits from itself/),
    'slips.fighter:12 "frames" must be a number.',
    'slips.fighter:16 In "c": a box starts on frame 30, after it or the move ends.',
    expect.stringMatching(/^slips.fighter:21 "d" must be an object/),
    'slips.fighter:9 In "a": there is no move "toss".',
  ]);
});
