import { pathToFileURL } from "node:url";
import { exportHtml } from "../../test-support/projects.mjs";

/** Exports a project and opens it from disk, paused at tick 0. The page's `diorama` global is its `Player`. */
export async function openGame(page, project, query = "paused&seed=1") {
  await page.goto(`${pathToFileURL(exportHtml(project))}?${query}`);
  await page.waitForFunction(() => window.diorama, null, { polling: 20 });
}

/** Opens a game, small, for a test that moves the clock itself. Returns a list that gathers the errors it logs. */
export async function openSteppedGame(page, project) {
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  // Frames in between would only slow the test.
  await page.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  await page.setViewportSize({ width: 640, height: 360 });
  await openGame(page, project);
  return errors;
}

/** Runs a paused game on to a tick and draws it, with everything loaded. */
export function stepTo(page, tick) {
  return page.evaluate(async (tick) => {
    await diorama.game.stepTo(tick);
    diorama.advance(0);
    await diorama.game.resources.idle();
    diorama.advance(0);
  }, tick);
}
