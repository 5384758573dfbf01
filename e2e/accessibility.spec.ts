import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";

const source = readFileSync(new URL("../src-renderer/workspace/panels.ts", import.meta.url), "utf8");
const PANELS = [...source.matchAll(/title: "(.+?)"/g)].map(([, title]) => title);

test.use({ viewport: { width: 1280, height: 720 } });

test("every panel and the main dialogs meet WCAG AA in both themes, and Help opens the manual", async ({
  editor,
  page,
}) => {
  const found = new Set();
  const scan = async (name, within = "body") => {
    const axe = new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]).setLegacyMode();
    // Colours are measured as they end up, not half-way through a fade.
    await page.evaluate(() => {
      for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
    });
    const { violations } = await axe.include(within).analyze();
    for (const { id, nodes } of violations)
      found.add(`${name}: ${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ""}`);
  };

  await editor.open();
  await expect(page.getByRole("radio", { name: /^Starter/ })).toBeVisible();
  await scan("start");
  await editor.open(makeProject({}, "starter"));
  await editor.entity("Pond").click();
  await editor.button("Edit Shader").click();
  await expect(editor.panel("Code").getByText("Compiled")).toBeVisible();
  await scan("dark");
  await editor.menu("Window", "Light Theme");
  await scan("light");

  for (const title of PANELS) {
    await editor.menu("Window", new RegExp(`^${title}$`));
    await expect(editor.panel(title)).toBeVisible();
    await scan(title, `.panel[aria-label="${title}"]`);
  }
  await editor.menu("Window", "Light Theme");
  for (const [name, keys] of Object.entries({ export: "ControlOrMeta+e", palette: "ControlOrMeta+k" })) {
    await page.keyboard.press(keys);
    await expect(page.getByRole("dialog")).toBeVisible();
    await scan(name, '[role="dialog"]');
    await page.keyboard.press("Escape");
  }

  await editor.menu("Help", "Mouse and Keys");
  const manual = editor.panel("Manual");
  await manual.getByRole("searchbox").fill("itch.io");
  await manual.getByRole("navigation").getByRole("button", { name: "Exporting" }).click();
  await expect(manual.getByRole("row", { name: /itch\.io/ })).toBeInViewport();
  await scan("manual", ".manual");
  expect([...found]).toEqual([]);
});
