import { assert, play, test } from "diorama/testing";
import Director from "../scripts/director.ts";

test("the level can be finished at the first attempt", async () => {
  const run = await play({ replay: "replays/finish.replay" });
  const director = run.script(Director);
  await run.until(() => director.stage === "won", 2800);
  assert.equal(director.attempts, 1);
});

test("a runner that never jumps crashes, and tries again", async () => {
  const run = await play();
  const director = run.script(Director);
  await run.step(30);
  await run.tap("Enter");
  await run.until(() => director.player.state === "crashed");
  await run.until(() => director.attempts === 2);
});
