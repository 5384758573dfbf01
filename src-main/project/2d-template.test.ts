import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diorama, makeProject } from "../../test-support/projects.mjs";

/** Ticks at which it is just short of a step or a gap. */
const JUMPS = [54, 110, 168, 228, 288, 453, 505];

test("the fox can run and jump its way home", () => {
  const project = makeProject({}, "2d");
  const key = (tick, code, isDown) => ({ tick, event: ["key", code, isDown] });
  const jumps = JUMPS.flatMap((tick) => [key(tick, "Space", true), key(tick + 24, "Space", false)]);
  const replay = join(project, "home.replay");
  writeFileSync(
    replay,
    JSON.stringify({ version: 1, seed: 1, ticks: 640, events: [key(1, "ArrowRight", true), ...jumps] }),
  );
  const { json } = diorama("run", project, "--ticks", "640", "--replay", replay, "--json");
  const [x, y] = json.entities.find(({ name }) => name === "Fox").position;
  expect(json.problems).toEqual([]);
  expect([x > 66, Math.round(y)]).toEqual([true, 2]);
  expect(json.entities.filter(({ name }) => name === "Gem").length).toBeLessThan(12);
}, 60_000);
