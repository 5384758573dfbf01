import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { isNear, pixelsOf } from "./support/pixels.ts";

const BUTTON_COLOR = [0x4c, 0x7d, 0xff];

test("UI is added, moved, sized, anchored and reordered in the Scene view", async ({ editor, page }) => {
  const project = makeProject();
  await editor.open(project);
  const screen = page.locator(".ui-screen");
  const outline = page.locator(".ui-outline[data-selected]");
  const saved = async (name) => {
    await editor.save();
    const { entities } = JSON.parse(readFileSync(join(project, "assets/scenes/main.scene"), "utf8"));
    return Object.values(entities).find((record) => record.name === name);
  };
  /** The selected element, in the UI's pixels. */
  const place = async () => {
    const [frame, box] = [await screen.boundingBox(), await outline.boundingBox()];
    return [box.x - frame.x, box.y - frame.y, box.width, box.height].map(
      (at) => Math.round((at * 1280) / frame.width) + 0,
    );
  };

  await test.step("adding a button shows the game's screen with it", async () => {
    await editor.menu("Add", "UI", "Button");
    await expect(outline).toBeVisible();
    expect((await pixelsOf(outline)).count((color) => isNear(color, BUTTON_COLOR))).toBeGreaterThan(100);
  });

  await test.step("a drag snaps to the screen's corner, and is one undo step", async () => {
    const [frame, box] = [await screen.boundingBox(), await outline.boundingBox()];
    await editor.drag(await editor.pointIn(outline, 0.3), frame.x - box.x + 3, frame.y - box.y + 2);
    await expect.poll(async () => (await place()).slice(0, 2)).toEqual([0, 0]);
    await page.keyboard.press("ControlOrMeta+z");
    await expect.poll(() => outline.boundingBox()).toEqual(box);
  });

  await test.step("a handle sizes it from the opposite corner, and a new anchor leaves it in place", async () => {
    const [left, top, width] = await place();
    await editor.drag(await editor.pointIn(page.locator('[data-handle="bottom-right"]')), 60, 30);
    await expect.poll(async () => (await place())[2]).toBeGreaterThan(width + 60);
    const sized = await place();
    expect(Math.abs(sized[0] - left) + Math.abs(sized[1] - top)).toBeLessThanOrEqual(2);
    await editor.button("Anchor top-left").click();
    await page.keyboard.press("Shift+ArrowRight");
    const { anchor, position } = (await saved("Button")).components.ui;
    expect(anchor).toBe("top-left");
    expect(Math.abs(position[0] - sized[0] - 10) + Math.abs(position[1] - sized[1])).toBeLessThanOrEqual(2);
  });

  await test.step("new elements go into the selected column, where a drag reorders them", async () => {
    for (const kind of ["Menu", "Slider", "Text Box"]) await editor.menu("Add", "UI", kind);
    await expect(editor.entity("Text Box")).toHaveAttribute("aria-level", "2");
    await expect.poll(async () => (await place())[1]).toBeGreaterThan(350);
    const { height } = await outline.boundingBox();
    await editor.drag(await editor.pointIn(outline, 0.3), 0, -height);
    await expect.poll(async () => (await place())[1]).toBeLessThan(330);
    expect((await saved("Text Box")).order < (await saved("Slider")).order).toBe(true);
  });

  await test.step("selecting something else returns to the world", async () => {
    await editor.entity("Camera").click();
    await expect(screen).toBeHidden();
  });
});
