import { readFileSync } from "node:fs";
import { join } from "node:path";

export function readAsset(project, path) {
  return readFileSync(join(project, "assets", path), "utf8");
}

export function entitiesIn(project, path = "scenes/main.scene") {
  return JSON.parse(readAsset(project, path)).entities;
}

export function cube(name, position = [0, 0, 0], more = {}) {
  return { name, components: { transform: { position }, mesh: {}, material: {} }, ...more };
}

/** Opens the menu of an Inspector row by its label, and picks from it. */
export async function rowMenu(editor, label, item) {
  await editor.panel("Inspector").locator(".field-label").getByText(label, { exact: true }).click({ button: "right" });
  await editor.choose(item);
}

export async function showPanel(editor, name) {
  await editor.page.getByRole("tab", { name, exact: true }).click();
}

export async function pick(editor, search) {
  await editor.page.getByPlaceholder("Search…").fill(search);
  await editor.page.keyboard.press("Enter");
}
