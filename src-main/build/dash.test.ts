import { join } from "node:path";
import { expect, test } from "vitest";
import { diorama, makeProject } from "../../test-support/projects.mjs";

const project = makeProject({}, "dash");
const replay = join(project, "assets/replays/finish.replay");

test("the dash template has no problems", () => {
  expect(diorama("check", project, "--json").json.problems).toEqual([]);
});

test("its recorded inputs reach the goal with no screen, at the first attempt", () => {
  // The level takes 2,688 ticks, so a single crash would leave the runner short.
  const { json } = diorama("run", project, "--ticks", "2740", "--replay", replay, "--json");
  const xOf = (name) => json.entities.find((entity) => entity.name === name).position[0];
  expect(json.problems).toEqual([]);
  expect(xOf("Runner")).toBeCloseTo(xOf("Goal"), 0);
});
