import { assert, play, test } from "diorama/testing";
import Camp from "../scripts/camp.ts";

/** Ticks at which it is just short of a step or a gap. */
const JUMPS = [54, 110, 168, 228, 288, 453, 505];

async function heightOfJump(heldTicks: number): Promise<number> {
  const run = await play();
  const { position } = run.entity("Fox").transform;
  await run.step(30);
  let highest = position.y;
  run.press("jump");
  for (let tick = 0; tick < 60; tick++) {
    if (tick === heldTicks) run.release("jump");
    await run.step();
    highest = Math.max(highest, position.y);
  }
  return highest;
}

test("holding the button jumps higher", async () => {
  assert((await heightOfJump(30)) > (await heightOfJump(3)) + 0.5);
});

test("the fox can run and jump its way home", async () => {
  const run = await play();
  const camp = run.script(Camp);
  run.press("move");
  for (const tick of JUMPS) {
    await run.step(tick - 1 - run.tick);
    await run.hold("jump", 24);
  }
  await run.until(() => camp.isReached);
  assert(camp.found > 0);
});
