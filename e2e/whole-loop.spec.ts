import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Document, NodeIO } from "@gltf-transform/core";
import { BoxGeometry } from "three";
import { hasSamples, SAMPLES, tempFolder } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { isNear, pixelsOf } from "./support/pixels.ts";

/** The folder to import, and the names that lead from `assets/` to a model in it. */
async function kit() {
  if (hasSamples)
    return { folder: join(SAMPLES, "kit"), trail: ["kit", "Starter-Kit-3D-Platformer", "models", "brick.glb"] };
  const document = new Document();
  const buffer = document.createBuffer();
  const box = new BoxGeometry().translate(0, 0.5, 0);
  const accessor = (type, { array }) => document.createAccessor("", buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", box.attributes.position))
    .setIndices(accessor("SCALAR", box.index));
  document.createScene().addChild(document.createNode("brick").setMesh(document.createMesh().addPrimitive(primitive)));
  const folder = tempFolder();
  writeFileSync(join(folder, "brick.glb"), await new NodeIO().writeBinary(document));
  return { folder, trail: [folder.split(/[\\/]/).at(-1), "brick.glb"] };
}

const SHADER = `uniform float amount; // @range(0, 1) @default(0)
out vec4 fragColor;
void main() { fragColor = vec4(1.0 - amount, amount, 0.0, 1.0); }`;
const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const countOf = async (target, wanted) => (await pixelsOf(target)).count((color) => isNear(color, wanted));

async function expectGreenAndMoving(target) {
  await expect.poll(() => countOf(target, GREEN)).toBeGreaterThan(200);
  const first = await countOf(target, GREEN);
  await expect.poll(() => countOf(target, GREEN)).not.toBe(first);
}

test("a project goes from the start screen to a playable file", async ({ editor, page }) => {
  const parent = tempFolder();
  const sceneFile = join(parent, "Loop", "assets", "scenes", "main.scene");
  const { viewport } = editor;

  await test.step("make a project", async () => {
    await editor.open();
    await page.getByRole("radio", { name: /^Empty/ }).check();
    await page.getByLabel("Name").fill("Loop");
    await page.getByLabel("Location").fill(parent);
    await editor.button("Create Project").click();
    await expect(editor.entity("Camera")).toBeVisible();
  });
  const untouched = readFileSync(sceneFile, "utf8");

  await test.step("import the kit and place a model", async () => {
    const { folder, trail } = await kit();
    const chooser = page.waitForEvent("filechooser");
    await editor.menu("File", "Import Folder");
    await (await chooser).setFiles(folder);
    // Until then, files that arrive move the others about.
    await expect(page.getByText(/^Imported \d+ files?$/)).toBeVisible();
    for (const name of trail.slice(0, -1)) await editor.asset(name).dblclick();
    await editor.asset(trail.at(-1)).dragTo(viewport);
    await expect(editor.field("Name")).toHaveValue("brick");
    await editor.setField("Position X", 0);
    await editor.setField("Position Z", 0);
    const before = await pixelsOf(viewport);
    await viewport.hover({ position: { x: 300, y: 5 } });
    await page.keyboard.press("f");
    await expect.poll(async () => (await pixelsOf(viewport)).countDifferent(before)).toBeGreaterThan(40_000);
  });

  await test.step("move it with the gizmo, undo and redo", async () => {
    // The handle for Y is the only pure green thing in view.
    const isHandle = ([red, green, blue]) => green > 170 && green > red * 1.4 && green > blue * 1.6;
    const still = await pixelsOf(viewport);
    const rows = Array.from({ length: 200 }, (_, row) => row / 200).filter((v) => isHandle(still.at(0.5, v)));
    await editor.drag(await editor.pointIn(viewport, 0.5, rows[1]), 0, -30);
    await expect(editor.field("Position Y")).not.toHaveValue("0");
    const moved = await editor.field("Position Y").inputValue();
    expect(Number(moved)).toBeGreaterThan(0);
    await expect(editor.field("Position X")).toHaveValue("0");
    await expect.poll(async () => (await pixelsOf(viewport)).countDifferent(still)).toBeGreaterThan(2000);
    await viewport.hover({ position: { x: 300, y: 5 } });
    await page.keyboard.press("ControlOrMeta+z");
    await expect(editor.field("Position Y")).toHaveValue("0");
    await expect.poll(async () => (await pixelsOf(viewport)).countDifferent(still)).toBeLessThan(500);
    await page.keyboard.press("ControlOrMeta+Shift+z");
    await expect(editor.field("Position Y")).toHaveValue(moved);
  });

  await test.step("give it a new shader, edit the code and drag a uniform", async () => {
    const { x, y } = await editor.pointIn(viewport, 0.46, 0.42);
    await page.mouse.click(x, y);
    // The code editor arrives while the colour is being typed, and must leave the keyboard alone.
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    // Intercepting in Electron makes the page's other requests fail.
    if (!editor.app) await page.route(/CodeEditor.*\.js/, (route) => released.then(() => route.continue()));
    await editor.button("New Shader").click();
    await editor.field("Tint").fill("#00");
    release();
    await expect(editor.panel("Code").locator(".view-lines")).toContainText("tint");
    await page.keyboard.type("ff00");
    await page.keyboard.press("Enter");
    const isTinted = ([red, green, blue]) => green > 60 && green > red * 3 && green > blue * 3;
    await expect.poll(async () => (await pixelsOf(viewport)).count(isTinted)).toBeGreaterThan(2000);
    await editor.panel("Code").locator(".view-lines").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(SHADER);
    await expect.poll(() => countOf(viewport, RED)).toBeGreaterThan(2000);

    await page.keyboard.type("?");
    await expect(page.getByRole("button", { name: /\d+ errors?/ })).toBeVisible();
    expect(await countOf(viewport, RED)).toBeGreaterThan(2000);
    await page.keyboard.press("Backspace");
    await expect(page.getByRole("button", { name: /\d+ errors?/ })).toBeHidden();

    await editor.drag(await editor.pointIn(editor.field("Amount"), 0.05), 190, 0);
    await expect(editor.field("Amount")).toHaveValue("1");
    await expect.poll(() => countOf(viewport, GREEN)).toBeGreaterThan(2000);
  });

  await test.step("attach a script, play and stop", async () => {
    await editor.button("Add Component").click();
    await page.getByRole("option", { name: "New Script" }).click();
    await expect(editor.field("Speed")).toHaveValue("90");
    await editor.button("Play").click();
    await expectGreenAndMoving(editor.gameFrame);
    await editor.button("Stop").click();
    await expect(editor.gameFrame).toBeHidden();
    expect(readFileSync(sceneFile, "utf8")).toBe(untouched);
  });

  await test.step("save and reopen", async () => {
    await editor.save();
    await editor.open();
    await page.getByRole("button", { name: /^Loop/ }).click();
    await expect(editor.entity("brick")).toBeVisible();
    await expect.poll(() => countOf(viewport, GREEN)).toBeGreaterThan(200);
  });

  await test.step("export one file and open it from disk", async () => {
    const file = join(parent, "loop.html");
    await editor.menu("File", "Export");
    await page.getByLabel("Destination").fill(file);
    await editor.button("Export").click();
    await expect(page.getByText(/^Exported /)).toBeVisible();
    await page.goto(pathToFileURL(file).href);
    await expectGreenAndMoving(page);
  });
});
