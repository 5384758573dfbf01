import { assert, assertNear, play, test } from "diorama/testing";
import Bob from "../scripts/bob.ts";

test("the gem stays near where it rests", async () => {
  const run = await play();
  const bob = run.script(Bob);
  for (let tick = 0; tick < 240; tick++) {
    await run.step();
    assertNear(bob.transform.position.y, bob.restingY, bob.height);
  }
});

test("Space makes it spin, and it slows down again", async () => {
  const run = await play();
  const bob = run.script(Bob);
  await run.tap("Space");
  assert(bob.spin > 500);
  await run.until(() => bob.spin < 1);
});
