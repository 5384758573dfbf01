import { mainScene, makeProject, writeAssets } from "../test-support/projects.mjs";
import { cube, entitiesIn, pick, readAsset, rowMenu } from "./support/documents.ts";
import { expect, test } from "./support/editor.ts";

const script = (speedName) => `import { field, Script } from "diorama";
export default class extends Script({
  ${speedName}: field.number({ default: 1, unit: "m/s" }),
  mood: field.enum(["calm", "angry"]),
  story: field.string({ multiline: true }),
  tint: field.color(),
  fade: field.gradient(),
  size: field.curve({ min: 0, max: 2 }),
  target: field.entity(),
  look: field.asset("material"),
  limits: field.group({ inner: field.group({ reach: field.number() }) }),
  rules: field.list(field.choice({ wait: { seconds: field.number() }, say: { words: field.string() } })),
}) {}`;

test("the Inspector edits every kind of field", async ({ editor, page }) => {
  const kept = { mystery: { level: 3 } };
  const project = makeProject({
    "actor.ts": script("speed"),
    "red.material": { version: 1 },
    ...mainScene({
      a: cube("A", [1, 0, 0]),
      b: cube("B", [5, 2, 0]),
      c: { name: "C", scripts: [{ source: { asset: "actor.ts" } }] },
      d: { name: "D", components: kept, scripts: [{ source: { asset: "gone.ts" }, fields: { lives: 9 } }] },
    }),
  });
  await page.setViewportSize({ width: 1100, height: 1000 });
  await editor.open(project);
  const inspector = editor.panel("Inspector");
  const undo = () => editor.menu("Edit", "Undo");
  const saved = async () => {
    await editor.save();
    return entitiesIn(project);
  };

  await test.step("resting on a button or label explains it", async () => {
    await editor.entity("A").click();
    await editor.button("Remove Mesh").hover();
    await expect(page.getByRole("tooltip")).toHaveText("Remove Mesh");
    await editor.entity("A").hover();
    await expect(page.getByRole("tooltip")).toBeHidden();
  });

  await test.step("numbers take arithmetic and a decimal comma, and Escape cancels a scrub", async () => {
    await editor.entity("A").click();
    for (const [typed, shown] of [
      ["2*3", "6"],
      ["1,5", "1.5"],
      ["+=1", "2.5"],
      ["two", "2.5"],
      ["1", "1"],
    ]) {
      await editor.setField("Position X", typed);
      await expect(editor.field("Position X")).toHaveValue(shown);
    }
    const { x, y } = await editor.pointIn(editor.field("Position X"));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 40, y);
    await expect(editor.field("Position X")).toHaveValue("2");
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await expect(editor.field("Position X")).toHaveValue("1");
  });

  await test.step("typing that is left by selecting something else goes to the entity it was for", async () => {
    await editor.field("Rotation X").fill("30");
    await editor.entity("B").click();
    await expect(editor.field("Rotation X")).toHaveValue("0");
    await editor.setField("Scale Z", 2);
    await editor.entity("A").click();
    await expect(editor.field("Rotation X")).toHaveValue("30");
    await expect(editor.field("Scale Z")).toHaveValue("1");
  });

  await test.step("dragging Y with several selected changes only Y, in one step", async () => {
    await editor.entity("B").click({ modifiers: ["ControlOrMeta"] });
    await expect(editor.field("Position X")).toHaveAttribute("placeholder", "—");
    await expect(editor.field("Position Z")).toHaveValue("0");
    await editor.drag(await editor.pointIn(editor.field("Position Y")), 40, 0);
    const positions = ({ a, b }) => [a, b].map(({ components }) => components.transform.position);
    expect(positions(await saved())).toEqual([
      [1, 1, 0],
      [5, 3, 0],
    ]);
    await undo();
    await expect(page.getByRole("img", { name: "Unsaved changes" })).toBeVisible();
    expect(positions(await saved())).toEqual([
      [1, 0, 0],
      [5, 2, 0],
    ]);
  });

  await test.step("copy, paste and reset; add by search, a warning's fix, and remove", async () => {
    await editor.entity("A").click();
    await rowMenu(editor, "Position", "Copy");
    await rowMenu(editor, "Scale", "Paste");
    await expect(editor.field("Scale Y")).toHaveValue("0");
    await editor.button("Use 1").click();
    await expect(editor.field("Scale Y")).toHaveValue("1");
    await rowMenu(editor, "Position", "Reset");
    await expect(editor.field("Position X")).toHaveValue("0");
    await editor.button("Add Component").click();
    await pick(editor, "light");
    await editor.setField("Intensity", 4);
    await editor.button("Light menu").click();
    await editor.choose("Copy");
    await expect(page.getByRole("menu")).toBeHidden();
    await editor.button("Remove Light").click();
    await editor.entity("B").click();
    await editor.button("Add Component").click();
    await pick(editor, "paste");
    const { a, b } = await saved();
    expect([a.components.light, b.components.light]).toEqual([undefined, { intensity: 4 }]);
  });

  await test.step("every editor writes its field", async () => {
    await editor.entity("C").click();
    await editor.setField("Speed", "3 m/s");
    await editor.field("Mood").selectOption("angry");
    await editor.field("Story").fill("Once\nupon");
    await editor.setField("Tint", "ff0000");
    await inspector.locator(".gradient").click({ position: { x: 200, y: 8 } });
    await editor.setField("Fade key position", 1);
    await editor.setField("Fade key colour", "#0000ff");
    await editor.button("Add Size key").click();
    await editor.drag(await editor.pointIn(editor.button("Size key 2")), 0, -60);
    await editor.entity("A").dragTo(editor.field("Target"));
    await editor.asset("red.material").dragTo(editor.field("Look"));
    await editor.setField("Reach", 7);
    for (const type of ["wait", "say"]) {
      await editor.button("Add to Rules").click();
      await pick(editor, type);
    }
    await editor.setField("Words", "hello");
    await editor.drag(await editor.pointIn(inspector.locator(".list-grip").last()), 0, -60);
    expect((await saved()).c.scripts[0].fields).toEqual({
      speed: 3,
      mood: "angry",
      story: "Once\nupon",
      tint: "#ff0000",
      fade: [
        { at: 0, color: "#ffffff" },
        { at: 1, color: "#0000ff" },
      ],
      size: [
        { at: 0, value: 1 },
        { at: 0.5, value: 2 },
      ],
      target: { entity: "a" },
      look: { asset: expect.any(String), path: "red.material" },
      limits: { inner: { reach: 7 } },
      rules: [{ type: "say", words: "hello" }, { type: "wait" }],
    });
    await editor.field("Target").click();
    await pick(editor, "B");
    await expect(editor.field("Target")).toHaveText("B");
  });

  await test.step("a renamed field's value is flagged, and can be moved", async () => {
    writeAssets(project, { "actor.ts": script("pace") });
    await expect(inspector.getByText("“speed” is no longer a field")).toBeVisible();
    await editor.button("Move speed to a field").click();
    await pick(editor, "pace");
    await expect(editor.field("Pace")).toHaveValue("3");
    await expect(inspector.getByRole("note")).toBeHidden();
  });

  await test.step("what is missing or broken keeps its data through a save, and heals", async () => {
    await editor.entity("D").click();
    await expect(inspector.getByText("There is no such component")).toBeVisible();
    await expect(inspector.getByText("This script is missing")).toBeVisible();
    writeAssets(project, { "gone.ts": "export default class {" });
    await expect(inspector.getByText("This script is broken")).toBeVisible();
    await editor.setField("Position X", 2);
    expect((await saved()).d).toMatchObject({ components: kept, scripts: [{ fields: { lives: 9 } }] });
    writeAssets(project, { "gone.ts": script("lives") });
    await expect(editor.field("Lives")).toHaveValue("9");
  });

  await test.step("project settings use the same editors", async () => {
    await editor.menu("File", "Project Settings");
    await editor.field("Title").fill("Edited");
    await editor.save();
    await expect.poll(() => JSON.parse(readAsset(project, "../diorama.json")).title).toBe("Edited");
  });
});
