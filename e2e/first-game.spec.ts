// Follows docs/first-game.md, step by step.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "../test-support/projects.mjs";
import { CodePanel } from "./support/code.ts";
import { expect, test } from "./support/editor.ts";
import { startingView } from "./support/scene.ts";

const [, SCRIPT] = /```ts\n(.*?)```/s.exec(readFileSync(new URL("../docs/first-game.md", import.meta.url), "utf8"));

test("the manual's first game is made, won and exported", async ({ editor, page }) => {
  const parent = tempFolder();
  const last = (label) => editor.field(label).last();
  const type = async (field, text) => {
    await field.click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(String(text));
    await page.keyboard.press("Tab");
  };
  const set = async (values) => {
    for (const [label, text] of Object.entries(values)) await type(last(label), text);
  };
  const pick = async (opener, name) => {
    await opener.click();
    await page.locator(".picker").getByText(name, { exact: true }).click();
  };
  const add = (name) => pick(editor.button("Add Component"), name);
  const playerIn = (frame) => () =>
    frame.evaluate(() => {
      const entities = [...(window.diorama?.game.world.entities.values() ?? [])];
      return entities.find(({ name }) => name === "Player")?.transform.position.x;
    });

  await test.step("a project, a floor and a player", async () => {
    await editor.open();
    await page.getByText("Empty", { exact: true }).click();
    await page.getByLabel("Name", { exact: true }).fill("Coins");
    await page.getByLabel("Location").fill(parent);
    await editor.button("Create Project").click();
    await editor.viewport.waitFor();
    await editor.menu("Add", "Cube");
    await set({ Name: "Floor", "Position Y": -0.5, "Scale X": 12, "Scale Z": 12, Albedo: "#58a87c" });
    await add("Collider");
    await editor.menu("Add", "Capsule");
    await set({ Name: "Player", Tags: "player", "Position Y": 1 });
    await add("Character");
    await add("New Script");
    const code = new CodePanel(editor);
    await code.lines.waitFor();
    await code.replaceAll(SCRIPT);
    await editor.save();
    await expect(editor.field("Jump")).toHaveValue("6");
    const tab = page.getByRole("tab", { name: "Code" });
    await tab.hover();
    await tab.getByLabel("Close Panel").click();
    await expect.poll(async () => (await editor.viewport.boundingBox()).width).toBeGreaterThan(700);
  });

  await test.step("a camera that follows", async () => {
    await editor.entity("Camera").click();
    await set({ "Rotation X": -30 });
    await add("Camera follow");
    await editor.entity("Player").dragTo(editor.field("Target"));
    await expect(editor.field("Offset Y")).toHaveValue(/^[34]\./);
    await editor.button("Play").click();
    const frame = await (await editor.gameFrame.elementHandle()).contentFrame();
    await expect.poll(playerIn(frame)).toBe(0);
    await frame.waitForFunction(() => document.hasFocus() && window.diorama.game.tick > 0);
    await page.keyboard.down("ArrowRight");
    await expect.poll(playerIn(frame)).toBeGreaterThan(0);
    await page.keyboard.up("ArrowRight");
    await editor.button("Stop").click();
  });

  await test.step("coins, which rest on the floor", async () => {
    await editor.menu("Add", "Sphere");
    await set({ Name: "Coin", "Position X": 3, "Position Y": 0.5, Albedo: "#ffc533" });
    await add("Collider");
    await editor.field("Trigger").click();
    await add("Rules");
    await pick(editor.button("Add to When"), "Enter");
    await set({ Tag: "player" });
    await pick(editor.button("Add to Do"), "Change");
    await set({ Variable: "score" });
    await pick(editor.button("Add to Do"), "Destroy");
    await editor.entity("Coin").dragTo(editor.panel("Assets").getByRole("listbox"));
    const { at } = await startingView(editor);
    const { x, y } = await editor.viewport.boundingBox();
    for (const to of [at(-2, 0, 0), at(-4, 0, 0)]) {
      await editor.asset("Coin.prefab").dragTo(editor.viewport, { targetPosition: { x: to.x - x, y: to.y - y } });
      await expect(editor.field("Position X")).toHaveValue(/^-/);
      await expect(editor.field("Position Y")).toHaveValue("0.5");
    }
    await expect(editor.entity("Coin")).toHaveCount(3);
  });

  await test.step("a score", async () => {
    await editor.menu("Add", "UI", "Text");
    await editor.field("Anchor").selectOption("top-center");
    await set({ "Position Y": 24 });
    await add("Rules");
    for (const [is, text] of [
      ["changed", "Coins: {score}"],
      ["atLeast", "You win!"],
    ]) {
      await pick(editor.button("Add to When"), "Variable");
      await set({ Name: "score" });
      await last("Is").selectOption(is);
      if (is === "atLeast") await set({ Value: 3 });
      await pick(editor.button("Add to Do").last(), "Set");
      await set({ Field: "text.text", To: text });
    }
  });

  await test.step("the export is won", async () => {
    await editor.menu("File", "Export");
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /Export$/ })
      .click();
    const game = await editor.opensInBrowser(() => editor.button("Run").click());
    const label = () => game.evaluate(() => [...(window.diorama?.game.findStore("text").rows.values() ?? [])][0]?.text);
    await expect.poll(label).toBe("Coins: 0");
    await game.evaluate(() => {
      window.diorama.paused = true;
    });
    const run = async (key, ticks) => {
      await game.keyboard.down(key);
      await game.evaluate((ticks) => diorama.game.stepTo(diorama.game.tick + ticks), ticks);
      await game.keyboard.up(key);
      return label();
    };
    expect(await run("ArrowRight", 36)).toBe("Coins: 1");
    expect(await run("ArrowLeft", 90)).toBe("You win!");
    expect(readFileSync(join(parent, "Coins", "builds", "Coins.html"), "utf8")).toContain("<title>Coins</title>");
  });
});
