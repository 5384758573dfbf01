import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFigure, makeMorphingSquare } from "../test-support/figure.mjs";
import { mainScene, makeProject, writeAssets } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { pixelsOf } from "./support/pixels.ts";

const isOrange = ([red, green, blue]) => red > 150 && red > green * 1.25 && red > blue * 1.7;
const isGreen = ([red, green, blue]) => green > 240 && red < 90 && blue < 90;
const isBlue = ([red, green, blue]) => blue > 120 && blue > red * 3 && blue > green * 2;

test("a model's clips preview and scrub, and its materials and clips are edited in the Inspector", async ({
  editor,
  page,
}) => {
  const animator = { clip: { asset: "figure.glb#clip/Run" }, rootMotion: true };
  const project = makeProject({
    "figure.glb": await makeFigure(),
    "Walking.glb": await makeFigure({ body: false, prefix: "mixamorig:", gaits: ["Walk"] }),
    "square.glb": await makeMorphingSquare(),
    "blue.material": { version: 1, uniforms: { albedo: "#0000ff" } },
    ...mainScene({
      hero: {
        name: "Hero",
        prefab: { asset: "figure.glb" },
        components: { transform: { scale: [2, 2, 2] }, animator },
      },
      sign: { name: "Sign", prefab: { asset: "square.glb" }, components: { transform: { position: [2, 0, 0] } } },
      sun: { name: "Sun", components: { transform: { rotation: [-40, 20, 0] }, light: { shadows: false } } },
    }),
  });
  const read = (path) => JSON.parse(readFileSync(join(project, "assets", path), "utf8"));
  const inspector = editor.panel("Inspector");
  const preview = inspector.getByRole("img", { name: "Preview" });
  const expectPicture = async (target, check) => expect.poll(async () => check(await pixelsOf(target))).toBe(true);
  const expectScrubToMove = async (target) => {
    await expectPicture(target, (pixels) => pixels.count(isOrange) > 200);
    const atRest = await pixelsOf(target);
    await editor.field("Time in the clip").fill("0.3");
    await expectPicture(target, (pixels) => pixels.countDifferent(atRest) > 300);
    return atRest;
  };
  await editor.open(project);

  await test.step("the animator scrubs in the Scene view, and leaves the scene as it was", async () => {
    await editor.entity("Hero").click();
    await expect(editor.field("Time in the clip")).toBeVisible();
    const atRest = await expectScrubToMove(editor.viewport);
    await editor.button("Play Preview").click();
    await expect(editor.field("Time in the clip")).not.toHaveValue("0.3");
    await editor.button("End Preview").click();
    await expectPicture(editor.viewport, (pixels) => pixels.countDifferent(atRest) === 0);
    await expect(page.getByRole("img", { name: "Unsaved changes" })).toBeHidden();
  });

  await test.step("an entity is dropped on a bone, and a morph has a slider", async () => {
    for (const name of ["Hero", "Armature", "Sign"]) {
      await editor.entity(name).click();
      await page.keyboard.press("ArrowRight");
    }
    await editor.entity("Square").click();
    await expectPicture(editor.viewport, (pixels) => pixels.count(isGreen) > 50);
    const before = await pixelsOf(editor.viewport);
    await editor.setField("lift", 0.2);
    await expectPicture(
      editor.viewport,
      (pixels) => pixels.count((color, at) => isGreen(color) && !isGreen([...before.data.subarray(at, at + 3)])) > 50,
    );
    await editor.entity("Sign").dragTo(editor.entity("Hips"), { targetPosition: { x: 90, y: 12 } });
    await editor.save();
    expect(read("scenes/main.scene").entities.sign).toMatchObject({
      parent: "hero/Hips",
      overrides: { Square: { components: { morph: { weights: { lift: 0.2 } } } } },
    });
  });

  await test.step("a file of animation alone previews on a character", async () => {
    await editor.asset("Walking.glb").click();
    await expect(editor.field("Preview on")).toHaveText("figure");
    await expectScrubToMove(preview);
  });

  await test.step("clips are named, trimmed and cut", async () => {
    await editor.asset("figure.glb").click();
    await editor.field("Clip to preview").selectOption("Walk");
    await expectScrubToMove(preview);
    await editor.field("Name").fill("Stroll");
    await page.keyboard.press("Enter");
    await editor.field("Loop").uncheck();
    await expect(editor.field("Clip to edit").locator("option:checked")).toHaveText("Stroll");
    await editor.button("Cut Another Clip").click();
    await expect(editor.field("Name")).toHaveValue("Stroll cut");
    await editor.setField("End", 0.5);
    await expect
      .poll(() => read("figure.glb.meta").settings.clips)
      .toEqual([
        { take: "Walk", name: "Stroll", loop: false },
        { take: "Walk", id: expect.any(String), name: "Stroll cut", end: 0.5 },
      ]);
  });

  await test.step("a material is extracted, then remapped, and that survives a new export", async () => {
    await editor.button("Extract Suit").click();
    await expect(editor.field("Suit")).toHaveText("figure Suit");
    expect(read("figure Suit.material")).toMatchObject({
      program: { asset: "builtin/pbr" },
      uniforms: { albedo: "#f39559ff" },
    });
    await editor.field("Suit").click();
    await page.getByRole("option", { name: /^blue/ }).last().click();
    await expectPicture(editor.viewport, (pixels) => pixels.count(isBlue) > 200);
    const before = await pixelsOf(editor.viewport);
    writeAssets(project, { "figure.glb": await makeFigure({ size: 0.5 }) });
    await expectPicture(
      editor.viewport,
      (pixels) => pixels.count(isBlue) > 50 && pixels.count(isBlue) < before.count(isBlue) / 2,
    );
  });
});
