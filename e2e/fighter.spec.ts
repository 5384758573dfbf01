import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { diorama as command, makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { openSteppedGame, stepTo } from "./support/game.ts";
import { isNear, pixelsOf } from "./support/pixels.ts";
import { savedEntities } from "./support/scene.ts";

const GOLD = [0xff, 0xc2, 0x3d];

test("the fighter template's export is played against the computer, as it is with no screen", async ({ page }) => {
  const project = makeProject({}, "fighter");
  const errors = await openSteppedGame(page, project);
  const wait = (ticks) => page.evaluate((ticks) => diorama.game.stepTo(diorama.game.tick + ticks), ticks);
  const goldAfter = async (ticks) => {
    await stepTo(page, ticks + (await page.evaluate(() => diorama.game.tick)));
    return (await pixelsOf(page)).count((color) => isNear(color, GOLD));
  };
  const isOver = () => page.evaluate(() => diorama.game.world.byId("result").active);

  await wait(5);
  for (const key of ["Enter", "KeyF", "KeyF"]) await page.keyboard.press(key).then(() => wait(3));
  const fullBars = await goldAfter(145);
  expect(fullBars).toBeGreaterThan(3000);
  for (let blow = 0; blow < 12; blow++) await page.keyboard.press("KeyG").then(() => wait(30));
  expect(await goldAfter(1)).toBeLessThan(fullBars * 0.95);
  for (let spell = 0; spell < 30 && !(await isOver()); spell++) await wait(300);
  expect(await isOver()).toBe(true);

  const { checksum, ...replay } = await page.evaluate(() => {
    const { game } = diorama;
    return { checksum: game.checksum(), ticks: game.tick, events: game.outside.recording };
  });
  const file = join(project, "match.replay");
  writeFileSync(file, JSON.stringify({ version: 1, seed: 1, ...replay }));
  expect(command("run", project, "--ticks", `${replay.ticks}`, "--replay", file, "--json").json.checksum).toBe(
    checksum,
  );
  expect(errors).toEqual([]);
});

test("the Scene view shows a fighter's look, which picks and copies as its entity", async ({ editor, page }) => {
  const project = makeProject({}, "fighter");
  await editor.open(project);
  const volt = editor.entity("Player 2");
  await volt.click();
  await expect(volt).not.toHaveAttribute("aria-expanded");
  await editor.viewport.hover();
  await page.keyboard.press("f");
  await editor.entity("Camera").click();
  await expect(async () => {
    await page.mouse.click(...Object.values(await editor.pointIn(editor.viewport, 0.5, 0.42)));
    await expect(volt).toHaveAttribute("aria-selected", "true", { timeout: 500 });
  }).toPass();
  const before = Object.keys(await savedEntities(editor, project)).length;
  await page.keyboard.press("ControlOrMeta+d");
  expect(Object.keys(await savedEntities(editor, project))).toHaveLength(before + 1);
});
