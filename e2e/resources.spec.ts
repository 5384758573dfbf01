import { expect, test } from "@playwright/test";
import { png } from "../test-support/images.mjs";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { openGame, stepTo } from "./support/game.ts";

const SWAPPER = `import { fetchAssets, Script, spawn } from "diorama";
export default class extends Script({}) {
  fetch = fetchAssets(this, "coin.prefab");
  update(): void {
    if (this.game.tick === 20) for (let at = 0; at < 50; at++) spawn(this, "coin.prefab");
    if (this.game.tick === 30) for (const coin of [...this.game.world.entities.values()]) if (coin.name === "Coin") coin.destroy();
    if (this.game.tick === 30) this.fetch.release();
  }
}`;

test("fifty sprites share one read and one texture, which a fetch warms and the last one frees", async ({ page }) => {
  const project = makeProject({
    ...mainScene({
      camera: {
        components: { transform: { position: [0, 0, 5] }, camera: {} },
        scripts: [{ source: { asset: "swap.ts" } }],
      },
      blank: { components: { sprite: {} } },
    }),
    "swap.ts": SWAPPER,
    "coin.png": png(1, 37),
    "coin.prefab": {
      version: 1,
      entities: { a: { name: "Coin", components: { sprite: { image: { asset: "coin.png" } } } } },
    },
  });
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const { texStorage2D } = gl;
    const { arrayBuffer } = Response.prototype;
    window.counts = { reads: 0, uploads: 0 };
    gl.texStorage2D = function (...given) {
      if (given[3] === 37) counts.uploads++;
      texStorage2D.apply(this, given);
    };
    Response.prototype.arrayBuffer = async function () {
      const bytes = await arrayBuffer.call(this);
      if (new TextDecoder().decode(bytes.slice(1, 4)) === "PNG") counts.reads++;
      return bytes;
    };
  });
  await openGame(page, project);
  const counted = () => page.evaluate(() => ({ ...counts, textures: diorama.renderer.gl.info.memory.textures }));
  await stepTo(page, 10);
  const { textures, ...warm } = await counted();
  expect(warm).toEqual({ reads: 1, uploads: 0 });
  await stepTo(page, 25);
  expect(await counted()).toEqual({ reads: 1, uploads: 1, textures: textures + 1 });
  await stepTo(page, 35);
  expect(await counted()).toEqual({ reads: 1, uploads: 1, textures });
  expect(
    await page.evaluate(() => diorama.game.resources.all.filter(({ entry }) => entry?.kind === "image").length),
  ).toBe(0);
});
