import { expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { runningValues } from "../core/values.ts";
import { isClipDone, restartClip, Sprite } from "../index.ts";
import { cutSheet, slicingFields } from "./slicing.ts";

const size = { width: 64, height: 16, pixelsPerUnit: 16 };
const cut = (settings) => cutSheet(size, runningValues(slicingFields, { sheet: "grid", cell: [16, 16], ...settings }));
const clips = [
  { name: "run", frames: [3, 1], fps: 30 },
  { name: "fall", frames: [0, 2], fps: 60, loop: false },
];

function playing(sprite) {
  const assets = {
    "hero.png": { kind: "image", data: { ...size, sheet: { asset: "hero.png#sheet" } } },
    "hero.png#sheet": { kind: "sheet", data: { ...cut({ clips }), image: { asset: "hero.png" } } },
  };
  const game = makeGame({
    assets,
    entities: { hero: { name: "Hero", components: { sprite: { image: { asset: "hero.png" }, ...sprite } } } },
  });
  const hero = game.world.byId("hero");
  const frames = (ticks) => Array.from({ length: ticks }, () => game.step() && hero.get(Sprite).frame);
  return { game, hero, frames };
}

test("a clip loops at its rate, and setting the same clip again does not restart it", () => {
  const { hero, frames } = playing({ clip: "run" });
  expect(frames(3)).toEqual([3, 3, 1]);
  hero.get(Sprite).clip = "run";
  expect(frames(3)).toEqual([1, 3, 3]);
  hero.get(Sprite).speed = 2;
  expect(frames(3)).toEqual([1, 3, 1]);
});

test("a clip that does not loop stays on its last frame until restarted", () => {
  const { hero, frames } = playing({ clip: "fall" });
  expect([frames(2), isClipDone(hero)]).toEqual([[0, 2], false]);
  expect([frames(2), isClipDone(hero)]).toEqual([[2, 2], true]);
  restartClip(hero);
  expect(frames(2)).toEqual([0, 2]);
});

test("a misspelt clip is reported once, with the names that exist", () => {
  const { game, frames } = playing({ clip: "rum" });
  frames(3);
  expect(game.reported).toMatchObject([{ path: "hero.png", message: expect.stringContaining("run, fall") }]);
});

test("clips restore and continue", async () => {
  await expectRestoreAndContinue(() => playing({ clip: "run", speed: 0.7 }).game);
});

test("a sheet keeps working when a clip or terrain no longer fits it", () => {
  const sheet = cut({ cell: [32, 16], clips, terrains: [{ name: "grass" }] });
  expect(sheet.animations.run.frames).toEqual([1]);
  expect(sheet.faults).toEqual([
    expect.stringContaining('"run"'),
    expect.stringContaining('"fall"'),
    expect.stringContaining('"grass"'),
  ]);
});
