import { makeProject } from "../../test-support/projects.mjs";
import { exportSite, withSite } from "../support/pages.mjs";
import { median } from "../support/statistics.mjs";

/** Runs in the page. Behind the title the computer plays itself, with both looks, effects, sound and scripts. */
function rollBack() {
  const { game } = diorama;
  const play = () => {
    for (let tick = 0; tick < 8; tick++) game.step();
  };
  const times = [];
  for (let round = 0; round < 600; round++) {
    const snapshot = game.snapshot();
    play();
    const expected = game.checksum();
    const start = performance.now();
    game.restore(snapshot);
    play();
    times.push(performance.now() - start);
    if (game.tick !== snapshot.tick + 8 || game.checksum() !== expected)
      throw new Error("The replay went another way.");
  }
  return times;
}

export default async function rollback({ browser }) {
  const times = await withSite(browser, exportSite(makeProject({}, "fighter")), "paused&seed=1", async (page) => {
    await page.evaluate(() => diorama.game.stepTo(120));
    return page.evaluate(rollBack);
  });
  return [
    { work: "Rollback: restore the fighter template and replay 8 ticks", unit: "ms", diorama: median(times), limit: 1 },
  ];
}
