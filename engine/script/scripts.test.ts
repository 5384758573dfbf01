import { test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { Script } from "../index.ts";

test("scripts restore and continue", async () => {
  class Walk extends Script() {
    update() {
      this.transform.position.x += this.game.random.next();
    }
  }
  const entities = { a: { scripts: [{ source: { asset: "walk.ts" } }] } };
  await expectRestoreAndContinue(() => makeGame({ scripts: { "walk.ts": Walk }, entities }));
});
