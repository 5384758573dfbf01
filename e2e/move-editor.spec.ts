import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";

const POKE = { type: "hitbox", from: 4, to: 6, minX: 300, maxX: 800, minY: 1150, maxY: 1450 };

const POKER = `import { Script } from "diorama";
import { fighterOf } from "diorama/fighting";
export default class extends Script() {
  update(): void {
    const self = fighterOf(this);
    if (self.isFree) self.start("poke");
    Object.assign(globalThis, { ticks: this.game.tick, lost: 1000 - (self.opponent?.health ?? 1000) });
  }
}`;

const fighter = (x, file) => ({
  transform: { position: [x, 0, 0] },
  fighter: { fighter: { asset: file }, control: "script" },
});

function makeDojo() {
  const poke = { input: "5L", frames: 14, boxes: [POKE], attack: { damage: 30 } };
  const files = {
    "shared.fighter": { version: 1, moves: { poke } },
    "fox.fighter": {
      version: 1,
      base: { asset: "shared.fighter" },
      look: { asset: "art/ember.prefab" },
      moves: { poke: { spriteClip: "jab" } },
    },
    "robot.fighter": {
      version: 1,
      base: { asset: "shared.fighter" },
      look: { asset: "art/volt.prefab" },
      moves: { poke: { clip: { asset: "art/volt.glb#clip/jab" } } },
    },
    "heir.fighter": { version: 1, base: { asset: "shared.fighter" } },
    "poker.ts": POKER,
    ...mainScene({
      camera: { name: "Camera", components: { transform: { position: [0, 1, 5] }, camera: {} } },
      one: { name: "One", components: fighter(-0.75, "fox.fighter"), scripts: [{ source: { asset: "poker.ts" } }] },
      two: { name: "Two", components: fighter(0.75, "shared.fighter") },
    }),
  };
  const project = makeProject(files, "fighter");
  return { project, read: (path) => JSON.parse(readFileSync(join(project, "assets", path), "utf8")) };
}

async function openMoves(editor, file) {
  await editor.asset(file).dblclick();
  const panel = editor.panel("Moves");
  const picture = panel.getByRole("application", { name: "Move picture" });
  await panel.getByRole("option", { name: "poke" }).click();
  return { panel, picture, verdict: panel.getByLabel("Against the dummy") };
}

/** How far right the robot's blue reaches in the picture, in pixels, once `isWanted` accepts it. */
async function waitForArmour({ page }, picture, isWanted) {
  let reach = 0;
  await expect(async () => {
    const { data, width } = PNG.sync.read(await page.screenshot({ clip: await picture.boundingBox() }));
    reach = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 2] > data[at] + 120 && (at / 4) % width < width * 0.53) reach = Math.max(reach, (at / 4) % width);
    }
    expect(isWanted(reach), `It reaches ${reach} px`).toBe(true);
  }).toPass({ timeout: 12_000 });
  return reach;
}

test("a hitbox dragged longer makes a move that missed connect, in the running match too", async ({ editor, page }) => {
  const { project, read } = makeDojo();
  await editor.open(project);
  await editor.menu("Game", "Play");
  await expect(editor.gameFrame).toBeVisible();
  const game = await (await editor.gameFrame.elementHandle()).contentFrame();
  await game.waitForFunction(() => globalThis.ticks > 20);
  expect(await game.evaluate(() => globalThis.lost)).toBe(0);

  const { picture, verdict } = await openMoves(editor, "fox.fighter");
  await expect(verdict).toHaveText("Misses");
  const hitbox = picture.getByRole("button", { name: "Hitbox 1" });
  const { width } = await hitbox.boundingBox();
  await editor.drag(await editor.pointIn(hitbox.locator('[data-grip="front"]')), width, 0);
  await expect(verdict).toHaveText("Hits on frame 4");
  await expect(editor.field("Max X")).toHaveValue("1300");

  await page.getByRole("tab", { name: "Game" }).click();
  await game.waitForFunction(() => globalThis.lost > 0);

  await editor.save();
  expect(read("fox.fighter").moves).toEqual({ poke: { spriteClip: "jab", boxes: [{ ...POKE, maxX: 1300 }] } });
  expect(read("shared.fighter").moves.poke.boxes).toEqual([POKE]);
});

test("a move is drawn, timed, measured and renamed over its real pose", async ({ editor, page }) => {
  const { project, read } = makeDojo();
  await editor.open(project);
  const { panel, picture, verdict } = await openMoves(editor, "robot.fighter");
  const frames = panel.getByRole("region", { name: "Frames" });
  const playhead = frames.getByRole("slider", { name: "Frame" });
  const undo = () => page.keyboard.press("ControlOrMeta+z");

  await test.step("the pose follows the playhead", async () => {
    await expect(playhead).toContainText("Startup 3Active 3Recovery 8");
    await page.keyboard.press(",");
    await expect(playhead).toHaveAttribute("aria-valuenow", "3");
    await playhead.press("Home");
    const guarding = await waitForArmour(editor, picture, (reach) => reach > 0);
    for (let step = 0; step < 3; step++) await playhead.press("ArrowRight");
    await waitForArmour(editor, picture, (reach) => reach > guarding * 1.05);
  });

  await test.step("a range is dragged by its middle and its ends, and each drag is one step", async () => {
    const bar = frames.getByRole("button", { name: /^Hitbox 1/ });
    const cell = (await bar.boundingBox()).width / 3;
    await editor.drag(await editor.pointIn(bar), cell * 2, 0);
    await editor.drag(await editor.pointIn(bar.locator('[data-grip="to"]')), cell * 3, 0);
    await expect(bar).toHaveAccessibleName("Hitbox 1, frames 6 to 11");
    await undo();
    await expect(bar).toHaveAccessibleName("Hitbox 1, frames 6 to 8");
  });

  await test.step("a drawn box hits, and playing freezes in hitstop", async () => {
    await playhead.press("Home");
    await frames.getByRole("button", { name: /^Hitbox 1/ }).click();
    const { width, height } = await picture.boundingBox();
    await editor.drag(await editor.pointIn(picture, 0.55, 0.55), width * 0.25, height * 0.1);
    await expect(editor.panel("Inspector").getByRole("region", { name: "Hitbox 2" })).toBeVisible();
    await expect(verdict).toHaveText("Hits on frame 6");
    const bottom = Number(await editor.field("Min Y").inputValue());
    await page.keyboard.press("ArrowUp");
    await expect(editor.field("Min Y")).toHaveValue(String(bottom + 10));
    await page.keyboard.press("Space");
    const frozenOn = await page.waitForFunction(
      () =>
        document.querySelector(".move-badges").textContent.includes("Hitstop") &&
        document.querySelector(".move-ruler > .move-lane").ariaValueNow,
    );
    expect(await frozenOn.jsonValue()).toBe("6");
    await page.keyboard.press("Space");
    await page.keyboard.press("Delete");
    await expect(verdict).toHaveText("Misses");
  });

  await test.step("the table is measured from what was set", async () => {
    await editor.setField("Hitstun", 20);
    await editor.button("Add to Move").click();
    await editor.choose("Velocity");
    await editor.setField("X", 40);
    await editor.button("Frame Data").click();
    await expect(panel.getByRole("row", { name: /poke/ })).toHaveText("poke5L6361430+12+3");
  });

  await test.step("a new move gets its clip and a new projectile from lists", async () => {
    await openMoves(editor, "fox.fighter");
    await editor.button("New Move").click();
    await expect(editor.field("Move name")).toBeFocused();
    await page.keyboard.type("comet");
    await page.keyboard.press("Enter");
    await expect(panel.getByRole("option", { name: "comet" })).toHaveAttribute("aria-selected", "true");
    await expect(editor.field("Sprite clip")).toHaveValue("");
    await editor.button("Choose Sprite clip").click();
    await page.getByRole("dialog").getByRole("option", { name: "smash" }).click();
    await expect(editor.field("Sprite clip")).toHaveValue("smash");
    await editor.button("Add to Move").click();
    await editor.choose("Projectile");
    await editor.button("Choose Move").click();
    await page.getByRole("dialog").getByRole("option", { name: "New Projectile" }).click();
    await expect(editor.field("Move name")).toHaveValue("shot");
    await panel.getByRole("option", { name: "comet" }).click();
    await expect(verdict).toContainText("Hits");
  });

  await test.step("an inherited move is deleted and restored", async () => {
    await openMoves(editor, "heir.fighter");
    const poke = panel.getByRole("option", { name: "poke" });
    await poke.click({ button: "right" });
    await editor.choose("Delete Move");
    await expect(poke).toBeHidden();
    await panel.getByRole("option", { name: "idle" }).click({ button: "right" });
    await editor.choose("Restore poke");
    await expect(poke).toHaveAttribute("aria-selected", "true");
  });

  await test.step("a model's clips are matched to moves by name", async () => {
    await openMoves(editor, "robot.fighter");
    await editor.button("Fighter Settings").click();
    await editor.button("Match 17 Clips by Name").click();
    await panel.getByRole("option", { name: "crouch", exact: true }).click();
    await expect(editor.field("Clip")).toHaveText("crouch");
  });

  await test.step("renaming a base's move takes its heirs along", async () => {
    await openMoves(editor, "shared.fighter");
    await editor.field("Move name").fill("prod");
    await page.keyboard.press("Enter");
    await expect(panel.getByRole("option", { name: "prod" })).toBeVisible();
    await editor.save();
    expect(read("fox.fighter").moves).toEqual({
      prod: { spriteClip: "jab" },
      comet: expect.anything(),
      shot: expect.anything(),
    });
    expect(read("robot.fighter").moves.prod).toMatchObject({ attack: { hitstun: 20 }, velocity: [{ x: 40 }] });
  });
});
