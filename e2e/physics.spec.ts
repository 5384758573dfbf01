import { expect, test } from "@playwright/test";
import { diorama, mainScene, makeProject, writeSettings } from "../test-support/projects.mjs";
import { openGame, stepTo } from "./support/game.ts";
import { pixelsOf } from "./support/pixels.ts";

const SCRIPT = `import { Physics, Script } from "diorama";
export default class extends Script() {
  onEnter() { this.game.use(Physics).setRenderColliders(true); }
}`;

const thing = (position, shape, more = {}) => ({ transform: { position }, collider: { shapes: [shape] }, ...more });

test.use({ viewport: { width: 480, height: 270 } });

for (const backend of ["arcade", "rigid"]) {
  test(`on ${backend}, an export runs as it does with no screen, and draws each shape in its own colour`, async ({
    page,
  }) => {
    const project = makeProject({
      ...mainScene({
        camera: { components: { transform: { position: [0, 1, 7] }, camera: {} } },
        floor: { components: thing([0, -0.5, 0], { size: [8, 1, 2] }) },
        ramp: { components: thing([2, 0.5, 0], { type: "ramp", size: [2, 1, 2] }) },
        ball: {
          components: thing([2, 3, 0], { type: "sphere" }, { body: {} }),
          scripts: [{ source: { asset: "show.ts" } }],
        },
        hero: { components: thing([-2, 2, 0], { type: "capsule" }, { character: {} }) },
      }),
      "show.ts": SCRIPT,
    });
    writeSettings(project, { physics: { backend } });
    const vividColours = async () => {
      const counts = new Map();
      (await pixelsOf(page)).count((color) => {
        if (Math.max(...color) - Math.min(...color) > 200) counts.set(`${color}`, (counts.get(`${color}`) ?? 0) + 1);
      });
      return [...counts.values()].filter((count) => count > 15).length;
    };
    await openGame(page, project);
    await stepTo(page, 1);
    expect(await vividColours()).toBe(0);
    await stepTo(page, 60);
    expect(await vividColours()).toBe(4);
    const { checksum } = diorama("run", project, "--ticks", "60", "--seed", "1", "--json").json;
    expect(await page.evaluate(() => window.diorama.game.checksum())).toBe(checksum);
  });
}
