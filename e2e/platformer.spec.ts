import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { diorama as command, makeProject } from "../test-support/projects.mjs";
import { openSteppedGame, stepTo } from "./support/game.ts";
import { isNear, pixelsOf } from "./support/pixels.ts";

const TEAL_CONFETTI = [0x3f, 0xc7, 0xc0];

test("the platformer template's export is played to the end with real keys", async ({ page }) => {
  const project = makeProject({}, "platformer");
  const replay = join(project, "assets/replays/finish.replay");
  const { events, ticks } = JSON.parse(readFileSync(replay, "utf8"));
  const errors = await openSteppedGame(page, project);
  const read = () =>
    page.evaluate(() => {
      const { world, components } = diorama.game;
      const coins = world.byId("coin-count").get(components.get("text")).text;
      return { coins, isOver: world.byId("ending").active };
    });

  await test.step("the recorded keys finish it, as they do with no screen", async () => {
    for (const { tick, event } of events) {
      await page.evaluate((tick) => diorama.game.stepTo(tick - 1), tick);
      await page.keyboard[event[2] ? "down" : "up"](event[1]);
    }
    await stepTo(page, ticks);
    expect(await read()).toEqual({ coins: "23 / 30", isOver: true });
    expect((await pixelsOf(page)).count((color) => isNear(color, TEAL_CONFETTI))).toBeGreaterThan(200);
    const { json } = command("run", project, "--ticks", String(ticks), "--replay", replay, "--json");
    expect(await page.evaluate(() => window.diorama.game.checksum())).toBe(json.checksum);
  });

  await test.step("Play Again starts over", async () => {
    await page.keyboard.press("Enter");
    await stepTo(page, ticks + 10);
    expect(await read()).toEqual({ coins: "0 / 30", isOver: false });
  });
  expect(errors).toEqual([]);
});
