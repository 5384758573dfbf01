import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { diorama as command, makeProject } from "../test-support/projects.mjs";
import { openSteppedGame, stepTo } from "./support/game.ts";
import { isNear, pixelsOf } from "./support/pixels.ts";

const MINT = [0x7d, 0xff, 0xcf];

test("the dash template's export is played to the end with real keys", async ({ page }) => {
  const project = makeProject({}, "dash");
  const replay = join(project, "assets/replays/finish.replay");
  const { events } = JSON.parse(readFileSync(replay, "utf8"));
  const errors = await openSteppedGame(page, project);
  const wait = async (ticks) => stepTo(page, ticks + (await page.evaluate(() => diorama.game.tick)));
  const press = (key, ticks = 1) => page.keyboard.press(key).then(() => wait(ticks));
  const read = () =>
    page.evaluate(() => {
      const { world, components } = diorama.game;
      const text = (id) => world.byId(id).get(components.get("text")).text;
      const screen = ["title", "hud", "pause", "win"].filter((id) => world.byId(id).active).join();
      return { screen, percent: text("percent"), best: text("best"), result: text("result") };
    });

  await test.step("the recorded presses finish it, as they do with no screen", async () => {
    for (const { tick, event } of events) {
      await page.evaluate((tick) => diorama.game.stepTo(tick - 1), tick);
      await page.keyboard[event[2] ? "down" : "up"](event[1]);
    }
    await stepTo(page, 2850);
    expect(await read()).toMatchObject({ screen: "win", percent: "100%", result: "First try!" });
    expect((await pixelsOf(page)).count((color) => isNear(color, MINT))).toBeGreaterThan(3000);
    const { json } = command("run", project, "--ticks", "2850", "--replay", replay, "--json");
    expect(await page.evaluate(() => window.diorama.game.checksum())).toBe(json.checksum);
  });

  await test.step("without a jump, the first spike sends it back", async () => {
    await press("Enter", 110);
    expect(await read()).toMatchObject({ screen: "hud", percent: "3%" });
    await wait(50);
    expect(await read()).toMatchObject({ screen: "hud", percent: "0%" });
  });

  await test.step("the pause button stops it, and the menu leads back to the title", async () => {
    await page.mouse.click(616, 22);
    await wait(60);
    expect(await read()).toMatchObject({ screen: "pause", percent: "0%" });
    for (const key of ["ArrowDown", "ArrowDown", "Space"]) await press(key);
    expect(await read()).toMatchObject({ screen: "title", best: "Best 100%" });
  });
  expect(errors).toEqual([]);
});
