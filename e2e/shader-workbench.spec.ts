import { existsSync } from "node:fs";
import { join } from "node:path";
import { diorama, mainScene, makeProject, tempFolder } from "../test-support/projects.mjs";
import { BLUE, GREEN, pngOf, quad, RED, shaded } from "./support/board.ts";
import { CodePanel } from "./support/code.ts";
import { readAsset, rowMenu } from "./support/documents.ts";
import { expect, test } from "./support/editor.ts";
import { isNear, pixelsOf } from "./support/pixels.ts";

const TONE = `// Halves it.
float halved(float x) {
  return x * 0.5;
}`;
const GLOW = `#include "tone.glsl"
uniform vec3 paint; // @default(#ff0000)
out vec4 color;
void main() {
  vec2 pair = vec2(-3, halved(0.5));
  color = vec4(paint, 1);
}`;

const camera = { name: "Camera", components: { transform: { position: [0, 1, 6] }, camera: {} } };
const wall = (material, name = "Wall") => quad(material, {}, { y: 1, scale: [30, 30, 1] }, { name });
const expectMiddle = (target, color) =>
  expect.poll(async () => (await pixelsOf(target)).at(0.47, 0.42)).toEqual(color.map((it) => expect.closeTo(it, -0.7)));

test("a shader is live as it is typed, survives errors, and explains itself", async ({ editor, page }) => {
  const project = makeProject({
    ...shaded("glow", GLOW),
    "tone.glsl": TONE,
    "other.material": { version: 1 },
    ...mainScene({ camera, wall: wall("glow") }),
  });
  await editor.open(project);
  const code = new CodePanel(editor);
  const paint = code.panel.getByLabel("Paint", { exact: true });
  const expectShown = async (color) => {
    await expectMiddle(editor.viewport, color);
    await expectMiddle(code.preview, color);
  };

  await test.step("unsaved text and its controls reach the scene and the preview", async () => {
    await code.open("glow.frag");
    await expectShown(RED);
    await paint.fill("#0000ff");
    await paint.press("Enter");
    await expectShown(BLUE);
    await code.replaceAll(GLOW.replace("vec4(paint", "vec4(paint.rbg"));
    await expectShown(GREEN);
    expect(readAsset(project, "glow.frag")).toBe(GLOW);
  });

  await test.step("an error lands on its line, and the last good program and its values stay", async () => {
    await code.replaceAll(GLOW.replace("paint; //", "pai //"));
    await expect(code.verdict).toContainText("glow.frag:3");
    await expect(paint).toHaveValue("#0000ff");
    await code.replaceAll(GLOW.replace("(paint, 1)", "(piant, 1)"));
    await expect(code.verdict).toContainText("glow.frag:6 'piant'");
    await expect(code.panel.locator(".squiggly-error").first()).toBeVisible();
    await code.panel.getByRole("button", { name: "On a plane" }).click();
    await code.panel.getByRole("button", { name: "On a sphere" }).click();
    await expectShown(GREEN);
    await code.replaceAll(GLOW.replace("(#ff0000)", "(#ff0000) @rnage(0, 1)"));
    await expect(code.verdict).toContainText("glow.frag:2 There is no hint @rnage");
    await expectShown(BLUE);
    await code.replaceAll(GLOW);
    await expect(code.verdict).toHaveText("Compiled");
  });

  await test.step("a saved error goes once it is mended, before the next save", async () => {
    await code.replaceAll(GLOW.replace("tone.glsl", "gone.glsl"));
    await editor.save();
    await expect(editor.panel("Inspector")).toContainText("gone.glsl does not exist");
    await expect(editor.button("1 error")).toBeVisible();
    await code.replaceAll(GLOW);
    await expect(code.verdict).toHaveText("Compiled");
    await expect(editor.button("1 error")).toBeHidden();
  });

  await test.step("the probe draws a variable, and pointing reads its numbers", async () => {
    await code.click("pair =");
    await expect(code.panel.getByLabel("Probed")).toHaveText("vec2 pair");
    await expectMiddle(code.preview, [0, 137, 0]);
    await expectMiddle(editor.viewport, BLUE);
    await code.preview.hover();
    await expect(code.panel.getByLabel("Value")).toHaveText("-3.000, 0.250");
    await code.preview.hover({ position: { x: 3, y: 60 } });
    await expect(code.panel.getByLabel("Value")).toBeHidden();
    await code.click("void");
    await expectMiddle(code.preview, BLUE);
  });

  await test.step("hover, swatches, completion and signatures", async () => {
    await expect(code.panel.locator(".colorpicker-color-decoration")).toHaveCSS("background-color", "rgb(255, 0, 0)");
    await page.mouse.move(...(await code.pointAt("halved")));
    await expect(page.locator(".monaco-hover:visible")).toContainText(/float halved\(float x\)\s*Halves it\./);
    await code.click("color = vec4");
    await page.keyboard.press("End");
    const complete = async (typed, offered) => {
      await page.keyboard.type(typed);
      await expect(page.locator(".suggest-widget .focused")).toContainText(offered);
      await page.keyboard.press("Tab");
    };
    await complete("\npair.x = smooths", "smoothstep");
    await page.keyboard.type("(0., ");
    await expect(page.locator(".parameter-hints-widget .parameter.active")).toHaveText("genType to");
    await complete("valueN", "valueNoise");
    await complete("(resol", "resolution");
    await complete("), pai", "paint");
    await complete(".g", "g");
    await page.keyboard.type(");");
    await expect(code.verdict).toHaveText("Compiled");
    await editor.save();
    expect(readAsset(project, "glow.frag")).toMatch(/<diorama\/noise>.*uniform vec2 resolution;/s);
    expect(readAsset(project, "glow.frag")).toContain("smoothstep(0., valueNoise(resolution), paint.g);");
  });

  await test.step("go to definition crosses includes, the engine's too", async () => {
    await code.click("valueNoise");
    await page.keyboard.press("F12");
    await expect(code.panel.getByRole("tab", { selected: true })).toHaveText("<diorama/noise>");
    await code.panel.getByRole("tab", { name: "glow.frag" }).click();
    await code.click("halved");
    await page.keyboard.press("F12");
    await expect(code.panel.getByRole("tab", { selected: true })).toHaveText("tone.glsl");
  });

  await test.step("what only the driver refuses can be saved, but not linked, assigned or exported", async () => {
    const out = join(tempFolder(), "game.html");
    const exported = () => diorama("export", project, "--target", "html", "--out", out);
    await code.replaceAll(TONE.replace("0.5", "5"));
    await expect(code.verdict).toContainText("tone.glsl:3");
    await editor.save();
    expect(readAsset(project, "tone.glsl")).toContain("x * 5");
    await editor.asset("other.material").click();
    await editor.field("Program").click();
    await page.getByRole("option", { name: /^glow\s*glow.program/ }).click();
    await expect(page.getByText(/glow does not link, so it cannot be assigned/).first()).toBeVisible();
    await expect(editor.field("Program")).toHaveText("None");
    await expect.poll(() => exported().stderr).toContain("tone.glsl:3");

    await editor.open(project);
    await code.open("tone.glsl");
    await editor.asset("glow.program").dblclick();
    const linkAndSave = editor.panel("Program").getByRole("button", { name: "Link and Save" });
    await expect(linkAndSave).toBeDisabled();
    await expectShown(BLUE);
    await code.replaceAll(TONE);
    await linkAndSave.click();
    await expect(page.getByText("Linked and saved glow").first()).toBeVisible();
    expect(readAsset(project, "tone.glsl")).toBe(TONE);
    expect(exported().status).toBe(0);
  });

  await test.step("a pasted Shadertoy shader runs, on the mesh and in the preview", async () => {
    await code.open("glow.frag");
    await code.replaceAll("void mainImage(out vec4 c, vec2 p) { c = vec4(p.x < iResolution.x, 0.5, iTime < 0., 1); }");
    await expectShown([255, 128, 0]);
    await expect(code.panel.getByLabel("Channel 0")).toBeVisible();
  });

  await test.step("a playing game follows the code", async () => {
    await editor.button("Play").click();
    await expectMiddle(editor.gameFrame, [255, 128, 0]);
    await code.replaceAll(GLOW.replace("vec4(paint", "vec4(paint.rbg"));
    await expectMiddle(editor.gameFrame, GREEN);
  });
});

const KNOBS = `struct Fog { float density; };
uniform bool lit; // @default(true) @group(Light)
uniform int mode; // @enum(Off, Soft = 5)
uniform uint count;
uniform float level; // @range(0, 2) @default(1)
uniform bvec2 flags;
uniform ivec2 cell;
uniform mat2x3 warp;
uniform vec2 points[2];
uniform Fog fog;
uniform samplerCube cube;
uniform float secret; // @hidden
out vec4 color;
void main() { color = vec4(mode == 5 && warp[1][2] == 7.0 && points[1].y == 3.0, 0, fog.density, 1); }`;

test("programs are made from templates and objects, and every uniform has a control", async ({ editor, page }) => {
  const project = makeProject({
    ...shaded("knobs", KNOBS),
    ...shaded("holed", "in vec2 vUv; out vec4 c; void main() { if (vUv.y > 0.0) discard; c = vec4(1); }"),
    ...shaded("spare", "out vec4 c; void main() { c = vec4(1); }"),
    "green.frag": "vec3 green() { return vec3(0, 1, 0); }",
    "green.png": pngOf(1, [GREEN]),
    ...mainScene({
      camera: {
        name: "Camera",
        components: { camera: {}, post: { effects: [{ material: { asset: "knobs.material" } }] } },
      },
      wall: wall("knobs"),
      veil: quad("holed", {}, { z: 1, y: 1, scale: [30, 30, 1] }, { name: "Veil" }),
    }),
  });
  await editor.open(project);
  const code = new CodePanel(editor);
  const savedJson = async (path) => {
    await editor.save();
    return JSON.parse(readAsset(project, path));
  };

  await test.step("a click passes through what is discarded", async () => {
    await expectMiddle(editor.viewport, [0, 0, 0]);
    await page.mouse.click(...Object.values(await editor.pointIn(editor.viewport, 0.4, 0.3)));
    await expect(editor.field("Name")).toHaveValue("Wall");
  });

  await test.step("controls write to the material", async () => {
    await expect(editor.field("Secret")).toBeHidden();
    await editor.field("Mode").selectOption("Soft");
    await editor.field("Lit").uncheck();
    await editor.field("Flags Y").check();
    const typed = { Count: -4, Level: 9, "Cell Y": 2.6, "Warp row 3 column 2": 7, "Points 1 Y": 3 };
    for (const [label, number] of Object.entries(typed)) await editor.setField(label, number);
    await expectMiddle(editor.viewport, RED);
    await editor.panel("Inspector").getByRole("button", { name: "Light", exact: true }).click();
    await expect(editor.field("Lit")).toBeHidden();
    expect((await savedJson("knobs.material")).uniforms).toEqual({
      ...{ lit: false, mode: 5, count: 0, level: 2, flags: [false, true], cell: [0, 3] },
      ...{
        warp: [1, 0, 0, 0, 1, 7],
        points: [
          [0, 0],
          [0, 3],
        ],
      },
    });
  });

  await test.step("an entity overrides a value, and gives it back", async () => {
    await page.getByRole("tab", { name: "This entity only" }).click();
    await editor.setField("Fog density", 1);
    await expectMiddle(editor.viewport, [255, 0, 255]);
    expect((await savedJson("scenes/main.scene")).entities.wall.components.material.uniforms).toEqual({
      "fog.density": 1,
    });
    await editor.button("Reset Fog density").click();
    await expectMiddle(editor.viewport, RED);
  });

  await test.step("a value is copied from one uniform to another", async () => {
    await rowMenu(editor, "Level", "Copy");
    await rowMenu(editor, "Density", "Paste");
    await expect(editor.field("Fog density")).toHaveValue("2");
    await rowMenu(editor, "Density", "Reset");
  });

  await test.step("a program that is checked slowly does not go to the entity selected since", async () => {
    await page.getByRole("tab", { name: "knobs.material" }).click();
    await editor.field("Program").click();
    // In one go, so that the check cannot finish between them.
    const clicked = [page.getByRole("option", { name: /^spare\s*spare.program/ }), editor.entity("Veil")];
    await page.evaluate(
      (targets) => targets.map((target) => target.click()),
      await Promise.all(clicked.map((target) => target.elementHandle())),
    );
    await expect(page.getByText(/spare was not assigned/).first()).toBeVisible();
    await expect(editor.field("Program")).toHaveText("holed");
  });

  await test.step("a post effect has controls too", async () => {
    await editor.entity("Camera").click();
    await editor.setField("Level", 0.5);
    const { effects } = (await savedJson("scenes/main.scene")).entities.camera.components.post;
    expect(effects[0].uniforms).toEqual({ level: 0.5 });
  });

  await test.step("the Program panel takes objects by drag and by picker", async () => {
    await code.open("knobs.frag");
    await code.replaceAll("uniform sampler2D albedoMap; out vec4 c; void main() { c = vec4(green(), 1); }");
    await editor.asset("knobs.program").dblclick();
    const panel = editor.panel("Program");
    await expect(panel.getByRole("status")).toContainText("Does not link");
    await editor.asset("green.frag").dragTo(panel.getByRole("region", { name: "Fragment stage" }));
    await expectMiddle(editor.viewport, GREEN);
    await panel.getByRole("button", { name: "Remove green.frag" }).click();
    await expect(panel.getByRole("img", { name: "Does not compile" })).toBeVisible();
    await panel.getByRole("button", { name: "Add a fragment object" }).click();
    await page.getByRole("option", { name: /^green.frag\s*green.frag/ }).click();
    await panel.getByRole("button", { name: "Link and Save" }).click();
    await expect(panel.getByRole("status")).toHaveText("Linked");
    expect(JSON.parse(readAsset(project, "knobs.program")).fragment).toHaveLength(2);
  });

  await test.step("a template makes its objects, program and material in one step, and keeps the textures", async () => {
    await editor.menu("Window", "Inspector");
    await editor.entity("Wall").click();
    await page.getByRole("tab", { name: "knobs.material" }).click();
    await editor.asset("green.png").dragTo(editor.field("Albedo map"));
    await editor.button("New shader from a template").click();
    await editor.choose("Toon");
    await expect(code.panel.getByRole("tab", { selected: true })).toHaveText("wall.frag");
    await expect(editor.field("Bands")).toBeVisible();
    await expect(editor.field("Albedo map")).toHaveText("green");
    await expect
      .poll(async () => isNear((await pixelsOf(editor.viewport)).at(0.47, 0.42).with(1, 0), [0, 0, 0]))
      .toBe(true);

    for (const [title, file] of [
      ["Sky", "sky.material"],
      ["Vertex Object", "vertex.vert"],
    ]) {
      await editor
        .panel("Assets")
        .getByRole("button", { name: /^Create/ })
        .click();
      await editor.choose("Shader", title);
      await expect.poll(() => existsSync(join(project, "assets", file))).toBe(true);
    }
    await editor.save();
    expect(diorama("check", project, "--json").json.problems).toEqual([]);
  });
});
