import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/shell.mjs";
import { diorama, mainScene, makeProject, writeSettings } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { Play } from "./support/play.ts";

/** Enough to get through a title menu and move about. */
const KEYS = ["Enter", "Enter", "Enter", "ArrowRight", "Space", "KeyD", "KeyJ"];

function tumblingBoxes() {
  const box = (position, more) => ({
    components: {
      transform: { position, rotation: more ? [20, 30, 40] : [0, 0, 0], scale: more ? [1, 1, 1] : [20, 1, 20] },
      collider: { shapes: [{ type: "box" }] },
      ...more,
    },
    scripts: more && [{ source: { asset: "kick.ts" } }],
  });
  const boxes = [1, 2, 3, 4].map((at) => [`box${at}`, box([at / 5, at * 1.5, 0], { body: {} })]);
  const project = makeProject({
    "kick.ts": `import { Body, Script } from "diorama";
export default class extends Script() { onKeyDown() { this.entity.get(Body).velocity.x += Math.random(); } }`,
    ...mainScene({ floor: box([0, -0.5, 0]), ...Object.fromEntries(boxes) }),
  });
  writeSettings(project, { physics: { backend: "rigid" } });
  return project;
}

const templates = readdirSync(join(root, "assets/templates")).map((name) => [name, () => makeProject({}, name)]);

for (const [name, make] of [...templates, ["rigid bodies", tumblingBoxes]]) {
  test(`${name}: a recording with real keys repeats in Node, and after rewinding`, async ({ editor, page }) => {
    const project = make();
    await editor.open(project);
    // A small picture and four ticks to a frame keep this quick on a software GPU.
    await editor.menu("Window", "Game");
    await page.getByLabel("Time scale").selectOption("4");
    await page.addStyleTag({ content: ".game-screen { flex: none; width: 160px; height: 90px }" });
    const play = new Play(editor);
    await play.start();
    for (const key of KEYS) {
      await page.keyboard.down(key);
      await play.run(14);
      await page.keyboard.up(key);
    }
    const end = await play.pause();
    const checksum = () => play.game((game) => game.checksum());
    const straight = await checksum();
    await editor.button("Save as Test").click();
    await expect(editor.asset("run.replay")).toBeVisible();
    const file = join(project, "assets/tests/run.replay");
    const { events, checksums } = JSON.parse(readFileSync(file, "utf8"));
    expect(events.filter(({ event }) => event[0] === "key" && event[2])).toHaveLength(KEYS.length);
    expect(diorama("run", project, "--replay", file, "--json").json).toMatchObject({
      tick: end,
      checksum: straight,
      problems: [],
    });
    for (const tick of [20, end - 25]) {
      await play.seek(tick);
      expect(await checksum()).toBe(checksums.split(" ")[tick - 1]);
    }
    await editor.button("Watch Recording").click();
    await expect(play.slider).toHaveValue(`${end}`);
    expect(await checksum()).toBe(straight);
    await expect(play.console.locator(".console-line:has(.error, .warning)")).toHaveText([]);
  });
}
