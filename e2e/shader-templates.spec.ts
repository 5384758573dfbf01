import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { root } from "../scripts/shell.mjs";
import { makeFigure } from "../test-support/figure.mjs";
import { instanceOf } from "../test-support/models.mjs";
import { exportHtml, makeProject } from "../test-support/projects.mjs";
import { boardCamera, openBoard } from "./support/board.ts";
import { expect, test } from "./support/editor.ts";
import { stepTo } from "./support/game.ts";

const SURFACES = ["unlit", "lit", "toon", "water", "dissolve"];

test("every surface template follows a skin", async ({ page }) => {
  const templates = readdirSync(join(root, "assets", "shader-templates"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name, parentPath }) => [name, readFileSync(join(parentPath, name), "utf8")]);
  // Each starts on the left, and its clip alone carries it to the right.
  const runner = (name, at) => {
    const transform = { position: [-3, 2.4 - at * 1.5, 0], rotation: [0, 90, 0], scale: [0.7, 0.7, 1.5] };
    const material = { material: { asset: `${name}.material` }, uniforms: { amount: 0, albedo: "#ffffff" } };
    const animator = { clip: { asset: "figure.glb#clip/Run" } };
    return [
      name,
      instanceOf("figure.glb", { transform, animator }, { overrides: { Body: { components: { material } } } }),
    ];
  };
  const board = await openBoard(
    page,
    { ...Object.fromEntries(templates), "figure.glb": await makeFigure({ gaits: ["Run"] }) },
    {},
    { camera: boardCamera({}, 9), sun: { components: { light: {} } }, ...Object.fromEntries(SURFACES.map(runner)) },
  );
  const centresAt = async (tick) => {
    const { pixels } = await board.look(tick);
    return SURFACES.map((_, at) => {
      const columns = [];
      pixels.count((color, offset) => {
        const y = 4 - Math.floor(offset / 4 / 256) / 32 - (2.4 - at * 1.5);
        if (y > 0 && y < 1.4 && Math.max(...color) > 8) columns.push((offset / 4) % 256);
        return false;
      });
      return columns.reduce((sum, column) => sum + column, 0) / columns.length;
    });
  };
  const [before, after] = [await centresAt(1), await centresAt(25)];
  const travels = after.map((centre, at) => centre - before[at]);
  expect(travels[0]).toBeGreaterThan(20);
  for (const travel of travels) expect(Math.abs(travel - travels[0])).toBeLessThan(4);
});

test("the shaders template's export matches the Game view pixel for pixel", async ({ editor, page }) => {
  const project = makeProject({}, "shaders");
  await page.setViewportSize({ width: 1000, height: 560 });
  // Holds the game at its first tick, and draws only when asked.
  await page.addInitScript(() => {
    if (location.hostname === "127.0.0.1") return;
    window.requestAnimationFrame = () => 0;
  });
  const pictureOf = async (frame) => {
    await frame.waitForFunction(() => window.diorama, null, { polling: 100 });
    await frame.evaluate(() => Object.assign(diorama, { paused: true }) && undefined);
    await stepTo(frame, 90);
    const url = await frame.evaluate(() => {
      diorama.advance(0);
      return diorama.canvas.toDataURL();
    });
    return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
  };
  await editor.open(project);
  await editor.button("Play").click();
  await expect(editor.gameFrame).toBeVisible();
  const played = await pictureOf(await (await editor.gameFrame.elementHandle()).contentFrame());
  const { width, height, data } = played;
  expect(new Set(new Uint32Array(Uint8Array.from(data).buffer)).size).toBeGreaterThan(5000);

  await page.setViewportSize({ width, height });
  await page.goto(pathToFileURL(exportHtml(project)).href);
  expect((await pictureOf(page)).data.equals(data)).toBe(true);
});
