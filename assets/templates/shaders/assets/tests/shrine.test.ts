import { Material } from "diorama";
import { assert, assertNear, play, test } from "diorama/testing";
import Orbit from "../scripts/orbit.ts";

test("the arrows turn the camera", async () => {
  const run = await play();
  const orbit = run.script(Orbit);
  await run.hold("ArrowRight", 60);
  assertNear(orbit.heading, orbit.speed);
  await run.hold("ArrowLeft", 60);
  assertNear(orbit.heading, 0);
});

test("the shell dissolves as time passes", async () => {
  const run = await play();
  const { uniforms } = run.entity("Shell").get(Material);
  await run.step();
  const atFirst = uniforms.amount;
  await run.step(60);
  assert.notEqual(uniforms.amount, atFirst);
});
