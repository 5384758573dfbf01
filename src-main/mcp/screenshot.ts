import type { Problem } from "../../engine/core/problem.ts";
import { PAGE } from "../../engine/player/manifest.ts";
import type { Player } from "../../engine/player/player.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import { withPage } from "./browser.ts";

/** Shows a one-file build after a replay's last tick. `errors` are what its page logged. */
export function photograph(html: string, replay: Replay, seconds: number): Promise<{ png: Buffer; errors: Problem[] }> {
  return withPage(html, seconds, async (page, open) => {
    const errors: Problem[] = [];
    page.on("console", (entry) => {
      if (entry.type() === "error") errors.push({ severity: "error", path: "", message: entry.text() });
    });
    await open(`paused&seed=${replay.seed}`);
    // The loading message goes once the game has started. If it cannot, the reason takes the place of the bar.
    await page.locator(`#${PAGE.message} progress`).waitFor({ state: "detached" });
    await page.evaluate(async ({ events, ticks }) => {
      const player: Player | undefined = Reflect.get(window, "diorama");
      if (!player) return;
      player.game.outside.play(events, ticks);
      await player.game.stepTo(ticks);
      // Drawing once asks for what is now in view.
      player.advance(0);
      await player.game.resources.idle();
      player.advance(0);
      // The picture would otherwise wait behind frames that are all alike.
      window.requestAnimationFrame = () => 0;
    }, replay);
    return { png: await page.screenshot(), errors };
  });
}
