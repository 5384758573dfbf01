import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.mjs";
import { makeProject } from "../../test-support/projects.mjs";
import { openTimeline } from "../../test-support/timelines.mjs";

const KEYS = ["Enter", "Enter", "Enter", "ArrowRight", "Space", "KeyD", "KeyF", "Space"];
const events = KEYS.flatMap((key, at) =>
  [true, false].map((isDown) => ({ tick: at * 50 + (isDown ? 10 : 40), event: ["key", key, isDown] })),
);

test.each(readdirSync(join(root, "assets/templates")))(
  "in %s, loading the same scripts again changes nothing, and rewinding needs no restart",
  async (template) => {
    const timeline = await openTimeline(makeProject({}, template), { seed: 3, ticks: 420, events });
    const { game } = timeline;
    await timeline.seek(420);
    const straight = game.checksum();
    for (const tick of [215, 420]) await timeline.seek(tick);
    expect(game.checksum()).toBe(straight);
    await timeline.seek(215);
    expect(await timeline.save({})).toBeUndefined();
    for (const tick of [420, 100, 420]) await timeline.seek(tick);
    expect([timeline.game === game, game.checksum(), timeline.reported]).toEqual([true, straight, []]);
  },
);
