import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../scripts/shell.mjs";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { CodePanel } from "./support/code.ts";
import { expect, test } from "./support/editor.ts";
import { Play } from "./support/play.ts";

const hero = (body) => `import { field, Script } from "diorama";
import { double } from "doubler";
import { SPEED } from "./rules.ts";
export default class Hero extends Script({ height: field.number({ default: 1 }) }) {
  update(): void {
    ${body}
  }
}`;

test("scripts have types in Monaco and in another editor, and saving one swaps it in", async ({ editor, page }) => {
  const project = makeProject({
    "../package.json": { dependencies: { doubler: "1" } },
    "../node_modules/doubler/package.json": { name: "doubler", version: "1.0.0" },
    "../node_modules/doubler/index.js": "export const double = (n) => n * 2;",
    "../node_modules/doubler/index.d.ts": "export function double(n: number): number;",
    "rules.ts": "export const SPEED = 3;",
    "other.ts": 'import Hero from "./hero.ts";\nexport const of = (hero: Hero): string => hero.height;',
    "hero.ts": hero("this.transform.position.x = double(SPEED) * this.height;"),
    ...mainScene({ hero: { scripts: [{ source: { asset: "hero.ts" } }] } }),
  });
  await editor.open(project);
  const code = new CodePanel(editor);
  const play = new Play(editor);
  await code.open("hero.ts");
  await test.step("an error in a file that is not open is listed, here and by tsc", async () => {
    await expect(play.line("")).toHaveText([/'number' is not assignable to type 'string'.*other\.ts:2/], {
      timeout: 30_000,
    });
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: project, encoding: "utf8" });
    expect(stdout.trim().split("\n")).toEqual([expect.stringMatching(/^assets\/other\.ts\(2,/)]);
  });
  await test.step("the engine's members complete, and misusing a package is marked", async () => {
    await code.replaceAll(hero('double("two"); this.transform.position.x = SPEED;'));
    await expect(code.panel.locator(".squiggly-error")).toHaveCount(1);
    await code.replaceAll(hero("double(SPEED); this.transform"));
    for (const key of ["ArrowUp", "ArrowUp", "End", "."]) await page.keyboard.press(key);
    await expect(page.locator(".suggest-widget")).toContainText("lookAt");
    await page.keyboard.press("Escape");
  });
  await test.step("saving in the editor reaches the game", async () => {
    const x = () => play.game((game) => game.world.byId("hero").transform.position.x);
    await code.replaceAll(hero("this.transform.position.x = double(SPEED);"));
    await play.start();
    await expect.poll(x).toBe(6);
    await code.replaceAll(hero("this.transform.position.x = double(SPEED) + 1;"));
    await editor.save();
    await expect.poll(x).toBe(7);
  });
});
