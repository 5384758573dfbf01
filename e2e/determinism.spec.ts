import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { diorama as command, mainScene, makeProject } from "../test-support/projects.mjs";
import { openGame, stepTo } from "./support/game.ts";

test.use({ viewport: { width: 320, height: 180 } });

const checksumIn = (page) => page.evaluate(() => diorama.game.checksum());
const inNode = (project, ...options) => command("run", project, "--ticks", "600", "--json", ...options).json.checksum;

test("the starter template reaches the same state in Chromium and Node, also after a restore", async ({ page }) => {
  const project = makeProject({}, "starter");
  const expected = inNode(project);
  expect(inNode(project, "--seed", "2")).not.toBe(expected);
  await openGame(page, project);
  await stepTo(page, 300);
  const halfway = await page.evaluateHandle(() => diorama.game.snapshot());
  const halfwayChecksum = await checksumIn(page);
  await stepTo(page, 600);
  expect(await checksumIn(page)).toBe(expected);

  await page.evaluate((snapshot) => diorama.game.restore(snapshot), halfway);
  expect(await checksumIn(page)).toBe(halfwayChecksum);
  await stepTo(page, 600);
  expect(await checksumIn(page)).toBe(expected);
});

test("real keys are recorded, and play back in Node to the same state", async ({ page }) => {
  const project = makeProject({}, "starter");
  await openGame(page, project);
  await stepTo(page, 100);
  await page.keyboard.press("Space");
  await stepTo(page, 600);
  const replay = join(project, "run.replay");
  const events = await page.evaluate(() => diorama.game.outside.recording);
  writeFileSync(replay, JSON.stringify({ version: 1, seed: 1, events }));
  expect(await checksumIn(page)).toBe(inNode(project, "--replay", replay));
  expect(await checksumIn(page)).not.toBe(inNode(project));
});

test("scripts get the same maths everywhere", async ({ page }) => {
  const script = `import { Script } from "diorama";
    const { tan, exp } = Math;
    export default class extends Script() {
      seen = [];
      update() {
        const x = Math.random() * 20 - 10;
        this.seen.push(Math.sin(x), Math.cos(x), tan(x), exp(x), Math.atan2(x, 3), Math.acos(x / 10));
        this.seen.push(Math.log(x * x), Math.pow(1.1, x), 1.3 ** x, Math.hypot(x, 2), Math.cbrt(x), Math.floor(x));
      }
    }`;
  const project = makeProject({
    "maths.ts": script,
    ...mainScene({ a: { scripts: [{ source: { asset: "maths.ts" } }] } }),
  });
  await openGame(page, project);
  await stepTo(page, 600);
  const { json } = command("run", project, "--ticks", "600", "--json");
  expect(json.problems).toEqual([]);
  expect(await checksumIn(page)).toBe(json.checksum);
});
