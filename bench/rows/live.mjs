import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/shell.mjs";
import { mainScene, makeProject, startBackend, writeAssets } from "../../test-support/projects.mjs";
import { median } from "../support/statistics.mjs";

const TEMPLATES = join(root, "assets", "templates");
const TWO_MINUTES = 7200;
/** Between Stop and the next Play, as for the briefest edit. */
const PAUSE_MS = 2000;

/** Runs in every frame. The editor and the game are two processes, so times are taken from the system's clock. */
function noteTimes() {
  addEventListener("click", () => Object.assign(window, { clickedAt: Date.now() }), true);
  addEventListener("input", () => Object.assign(window, { inputAt: Date.now() }), true);
  addEventListener("message", ({ data }) => {
    if (data?.type === "started") window.startedAt = Date.now();
  });
}

async function withEditor(browser, project, use) {
  const { address, backend } = await startBackend(project);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    await page.addInitScript(noteTimes);
    await page.goto(address);
    await page.getByRole("application", { name: "Scene view" }).waitFor();
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    /** Returns the game's frame, and the time from the last click until it had drawn. */
    const play = async (action = () => press("Play")) => {
      await page.evaluate(() => delete window.startedAt);
      await action();
      await page.waitForFunction(() => window.startedAt, null, { polling: 50 });
      const frame = await (await page.locator('iframe[title="Game"]').elementHandle()).contentFrame();
      return { frame, time: await page.evaluate(() => window.startedAt - window.clickedAt) };
    };
    return await use({ page, press, play });
  } finally {
    await page.close();
    backend.kill();
  }
}

function timePlay(browser, template) {
  return withEditor(browser, makeProject({}, template), async ({ page, press, play }) => {
    const times = [];
    for (let round = 0; round < 4; round++) {
      times.push((await play()).time);
      await press("Stop");
      await page.waitForTimeout(PAUSE_MS);
    }
    return median(times.slice(1));
  });
}

function timeSaves(browser) {
  const script = (at, stamp) => `import { field, Script } from "diorama";
import { turn } from "./shared.ts";
export default class Script${at} extends Script({ speed: field.number({ default: ${at} }) }) {
  angle = 0;
  update(dt: number): void {
    this.angle = turn(this.angle, this.speed * dt);
    this.transform.position.y = Math.sin(this.angle);
    ${stamp ? `(globalThis as any).ranAt${stamp} ??= (globalThis as any).Date.now();` : ""}
  }
}`;
  const numbers = Array.from({ length: 200 }, (_, at) => at);
  const project = makeProject({
    "shared.ts": "export const turn = (angle: number, by: number): number => (angle + by) % 360;",
    ...Object.fromEntries(numbers.map((at) => [`s${at}.ts`, script(at)])),
    ...mainScene(
      Object.fromEntries(numbers.map((at) => [`e${at}`, { scripts: [{ source: { asset: `s${at}.ts` } }] }])),
    ),
  });
  return withEditor(browser, project, async ({ page, play }) => {
    const { frame } = await play();
    const times = [];
    for (let round = 1; round <= 7; round++) {
      await page.waitForTimeout(300);
      const savedAt = Date.now();
      writeAssets(project, { [`s${round}.ts`]: script(round, round) });
      const ranAt = await frame.waitForFunction((name) => window[name], `ranAt${round}`, { polling: 50 });
      times.push((await ranAt.jsonValue()) - savedAt);
    }
    return median(times);
  });
}

/** The level is won three times over. The time is from the slider's event to the end of the frame that shows the tick. */
function timeScrubbing(browser) {
  const { events } = JSON.parse(readFileSync(join(TEMPLATES, "dash/assets/replays/finish.replay"), "utf8"));
  const laps = [0, 2900, 5800].flatMap((start) => events.map(({ tick, event }) => ({ tick: tick + start, event })));
  const replay = { version: 1, seed: 1, ticks: TWO_MINUTES, events: laps.filter(({ tick }) => tick <= TWO_MINUTES) };
  return withEditor(browser, makeProject({ "long.replay": replay }, "dash"), async ({ page, play }) => {
    const { frame } = await play(() => page.getByRole("option", { name: "long.replay" }).dblclick());
    const scrubTo = async (tick) => {
      await frame.evaluate((tick) => {
        window.shownAt = new Promise((resolve) => {
          // After the player's own callback, which draws.
          const look = () => (diorama.game.tick === tick ? resolve(Date.now()) : requestAnimationFrame(look));
          requestAnimationFrame(look);
        });
      }, tick);
      await page.getByRole("slider", { name: "Tick" }).fill(`${tick}`);
      return (await frame.evaluate(() => window.shownAt)) - (await page.evaluate(() => window.inputAt));
    };
    // Stands for playing it.
    await scrubTo(TWO_MINUTES);
    const times = [];
    for (const tick of [3599, 59, 7139, 1, 2699, 5003, 777, 6421, 4259, 1919]) times.push(await scrubTo(tick));
    return Math.max(...times);
  });
}

export default async function ({ browser }) {
  const results = [
    { work: "Scrubbing a two-minute dash run, worst of ten", diorama: await timeScrubbing(browser), limit: 250 },
    { work: "Script save to new code running, among 200 scripts", diorama: await timeSaves(browser), limit: 250 },
  ];
  for (const template of readdirSync(TEMPLATES)) {
    results.push({ work: `Play to first frame, ${template}`, diorama: await timePlay(browser, template), limit: 500 });
  }
  return results.map((result) => ({ ...result, unit: "ms" }));
}
