import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { exportHtml, mainScene, makeProject, writeSettings } from "../test-support/projects.mjs";

const SCRIPT = `import { save, saved, Script } from "diorama";
const note = (...parts) => globalThis.notes.push(parts.join(" "));
export default class extends Script() {
  start() { globalThis.script = this; save(this, "runs", saved(this, "runs", 0) + 1); note("run", saved(this, "runs", 0)); }
  update() { if (this.input.pressed("jump")) note("jump"); }
  onKeyDown(code) { note("down", code); }
  onKeyUp(code) { note("up", code); }
  onState(name, isDown) { note(name, isDown); }
  onPointerDown({ id, x, y }, button) { note(id ? "finger" : button, x, y); }
  onWheel(amount) { note("wheel", amount); }
  onButtonDown(button, player) { note(button, player); }
}`;

test.use({ hasTouch: true, viewport: { width: 320, height: 180 } });

test("an exported game hears real devices", async ({ page }) => {
  const project = makeProject({
    ...mainScene({ camera: { components: { camera: {} }, scripts: [{ source: { asset: "notes.ts" } }] } }),
    "notes.ts": SCRIPT,
  });
  const input = [
    { name: "jump", controls: ["Space", "PadA"] },
    { name: "run", type: "state", controls: ["KeyW", "ArrowUp"] },
  ];
  writeSettings(project, { input });
  await page.addInitScript(() => {
    let [now, onFrame] = [0, undefined];
    Object.assign(window, {
      notes: [],
      pads: [],
      requestAnimationFrame(callback) {
        onFrame = callback;
      },
      nextFrame(milliseconds) {
        now += milliseconds;
        onFrame(now);
        return notes.splice(0);
      },
    });
    navigator.getGamepads = () => pads;
  });
  const frame = (milliseconds = 1000 / 60) => page.evaluate((milliseconds) => nextFrame(milliseconds), milliseconds);
  const open = async () => {
    await page.waitForFunction(() => window.diorama, null, { polling: 50 });
    await frame();
    return frame();
  };
  const { keyboard, mouse } = page;
  await page.goto(`${pathToFileURL(exportHtml(project))}`);
  expect(await open()).toEqual(["run 1"]);

  await test.step("a tap shorter than a tick counts, and auto-repeat does not", async () => {
    await keyboard.press("Space");
    expect(await frame()).toEqual(["down Space", "up Space", "jump"]);
    await keyboard.down("Space");
    await frame();
    await keyboard.down("Space");
    expect(await frame()).toEqual([]);
    await keyboard.up("Space");
    await frame();
  });

  await test.step("releasing one of two keys keeps the state, and leaving the window releases the other", async () => {
    await keyboard.down("w");
    await keyboard.press("ArrowUp");
    expect(await frame()).toEqual(["run true", "down KeyW", "down ArrowUp", "up ArrowUp"]);
    await page.evaluate(() => document.body.appendChild(document.createElement("iframe")).contentWindow.focus());
    expect(await frame()).toEqual(["run false", "up KeyW"]);
    await page.evaluate(() => document.querySelector("iframe").remove());
  });

  await test.step("mouse, wheel, touch and gamepad", async () => {
    await mouse.click(30, 40, { button: "right" });
    await page.touchscreen.tap(50, 60);
    expect(await frame()).toEqual(["MouseRight 30 40", "finger 50 60"]);
    await mouse.wheel(0, 120);
    await expect.poll(() => frame()).toEqual(["wheel 120"]);
    await page.evaluate(() => pads.push(null, { index: 1, buttons: [{ value: 1 }], axes: [] }));
    expect(await frame()).toEqual(["PadA 1", "jump"]);
  });

  await test.step("pointer lock", async () => {
    const isLocked = () => frame().then(() => page.evaluate(() => script.input.pointer.locked));
    await page.evaluate(() => Object.assign(script.input, { lockPointer: true }).lockPointer);
    await mouse.click(100, 100);
    await expect.poll(isLocked).toBe(true);
    await page.evaluate(() => Object.assign(script.input, { lockPointer: false }).lockPointer);
    await expect.poll(isLocked).toBe(false);
  });

  await test.step("a tab that was hidden for a minute goes on with no burst of ticks", async () => {
    const tick = () => page.evaluate(() => diorama.game.tick);
    const before = await tick();
    await frame(60_000);
    const after = await tick();
    expect(after - before).toBeLessThanOrEqual(6);
    await frame();
    expect(await tick()).toBe(after + 1);
  });

  await test.step("saved data outlasts the page", async () => {
    await page.reload();
    expect(await open()).toEqual(["run 2"]);
  });
});
