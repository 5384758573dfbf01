import { Body } from "diorama";
import { assert, assertNear, play, test } from "diorama/testing";
import Director from "../scripts/director.ts";
import Hero from "../scripts/hero.ts";

test("the recorded run reaches the star without a fall, and scatters the crates", async () => {
  const run = await play({ replay: "replays/finish.replay" });
  const topCrate = run.entity({ has: Body, under: run.entity("Top crate") });
  await run.finishReplay();
  const director = run.script(Director);
  assert.equal(director.stage, "won");
  assert.equal(run.script(Hero).falls, 0);
  assert.ok(director.coins >= 15);
  assert.ok(!topCrate.alive || topCrate.transform.worldPosition.y < 3);
});

test("a second jump in the air goes higher", async () => {
  const run = await play();
  const { position } = run.script(Hero).transform;
  await run.step(10);
  await run.hold("jump", 22);
  const first = position.y;
  await run.step();
  await run.hold("jump", 19);
  assert.ok(first > 1.7 && position.y > first + 1.2);
});

test("walking off the edge leads back to the start", async () => {
  const run = await play();
  const hero = run.script(Hero);
  run.press("-forward");
  await run.until(() => hero.falls === 1);
  run.release("-forward");
  await run.step(90);
  assertNear(hero.transform.position.distanceTo(hero.checkpoint), 0, 0.1);
});
