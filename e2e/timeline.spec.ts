import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { BLUE, GREEN, isNear, pixelsOf, RED } from "./support/pixels.ts";

const painted = (name, position) => ({
  name,
  parent: "gate",
  components: {
    transform: { position, scale: [2, 2, 0.2] },
    mesh: {},
    material: { material: { asset: "paint.material" } },
  },
});

test("a door and a uniform are keyed on the timeline, and both move in Play", async ({ editor, page }) => {
  const project = makeProject({
    "paint.frag": `uniform float amount; uniform float blue; out vec4 color;
      void main() { color = vec4(vec3(1.0 - amount, amount, 0) * (1.0 - blue) + vec3(0, 0, blue), 1); }`,
    "paint.program": { version: 1, fragment: [{ asset: "paint.frag" }] },
    "paint.material": { version: 1, program: { asset: "paint.program" } },
    "lock.ts": `import { field, Script } from "diorama";
      export default class extends Script({ turns: field.number() }) {
        onAnimationEvent(name: string) { console.log(name, "after", Math.round(this.turns), "turns"); } }`,
    ...mainScene({
      gate: { name: "Gate", scripts: [{ source: { asset: "lock.ts" } }] },
      door: painted("Door", [0, 0, 0]),
      lamp: painted("Lamp", [-3, 0, 0]),
      camera: {
        components: {
          transform: { position: [0, 0, 10] },
          camera: { projection: "orthographic", height: 10, background: "color", color: "#0000ff" },
        },
      },
    }),
  });
  const read = (path) => JSON.parse(readFileSync(join(project, "assets", path), "utf8"));
  const timeline = editor.panel("Timeline");
  const key = (name) => timeline.getByRole("button", { name, exact: true });
  const type = async (label, text) => {
    await timeline.getByLabel(label, { exact: true }).click();
    await page.keyboard.type(`${text}\n`);
  };
  await editor.open(project);
  await editor.entity("Gate").click();
  await editor.menu("Window", "Timeline");
  await key("New Clip").click();
  await expect(key("Record")).toBeVisible();
  await editor.save();
  const scene = read("scenes/main.scene");

  await test.step("recording turns Inspector edits and handle drags into keys", async () => {
    await key("Record").click();
    await type("Playhead", 1);
    await editor.setField("Turns", 3);
    await editor.entity("Lamp").click();
    await editor.setField("Amount", 1);
    await editor.entity("Door").click();
    await editor.setField("Position Y", 3);
    await editor.drag(await editor.pointIn(page.locator('[data-grip="Move X"] .grip-solid')), 30, 0);
    await expect(editor.field("Position X")).not.toHaveValue("0");
    await expect(editor.field("Position Y")).toHaveValue("3");
    await page.keyboard.press("ControlOrMeta+z");
    await expect(editor.field("Position X")).toHaveValue("0");
  });

  await test.step("keys drag, ease, copy and delete, with undo", async () => {
    await editor.drag(await editor.pointIn(key("Door Position at 1 s")), 90, 0);
    await expect(key("Door Position at 1 s")).toBeHidden();
    await page.keyboard.press("ControlOrMeta+z");
    await key("Door Position at 0 s").click();
    await timeline.getByLabel("Ease").selectOption("linear");
    await type("Playhead", 0.25);
    await expect(editor.field("Position Y")).toHaveValue("0.75");
    await editor.drag(await editor.pointIn(key("Leaving handle")), -20, -30);
    await expect(timeline.getByLabel("Ease")).toHaveValue("custom");
    await expect(editor.field("Position Y")).not.toHaveValue("0.75");
    await page.keyboard.press("ControlOrMeta+c");
    await page.keyboard.press("ControlOrMeta+v");
    await expect(key("Door Position at 0.25 s")).toBeVisible();
    await page.keyboard.press("Delete");
    await expect(key("Door Position at 0.25 s")).toBeHidden();
    await timeline.getByLabel("Loop").uncheck();
    await type("Playhead", 1);
    await key("Add Event").click();
    await type("Name", "opened");
  });

  await test.step("the Scene view previews, and the scene stays as it was", async () => {
    const green = async () => (await pixelsOf(editor.viewport)).count((color) => isNear(color, GREEN));
    await expect.poll(green).toBeGreaterThan(100);
    await key("Record").click();
    await editor.entity("Lamp").click();
    await editor.setField("Blue", 0.5);
    await key("End Clip Preview").click();
    await expect.poll(green).toBe(0);
    await editor.setField("Blue", 0);
    await editor.save();
    const { lamp, ...others } = read("scenes/main.scene").entities;
    expect(lamp.components.material.uniforms).toEqual({ blue: 0 });
    expect({ ...others, lamp: scene.entities.lamp }).toEqual(scene.entities);
    expect(read("clips/gate.clip").tracks).toHaveLength(3);
  });

  await test.step("Play moves both", async () => {
    await editor.button("Play").click();
    const shown = async () => {
      const { at, width, height } = await pixelsOf(editor.gameFrame);
      return [at(0.5, 0.2), at(0.5, 0.5), at(0.5 - (0.3 * height) / width, 0.5)];
    };
    await expect.poll(shown).toEqual([RED, BLUE, GREEN]);
    await page.getByRole("tab", { name: "Console" }).click();
    await expect(editor.panel("Console")).toContainText("opened after 3 turns");
  });
});

test("a clip opens from Assets, and is scrubbed, played and edited with the pointer", async ({ editor, page }) => {
  const keys = [0, 1].map((at) => ({ at, value: [at * 4, 0, 0] }));
  await editor.open(
    makeProject({
      "slide.clip": { version: 1, loop: false, tracks: [{ field: "transform.position", keys }] },
      ...mainScene({ lamp: { name: "Lamp", components: { light: {}, animator: { clip: { asset: "slide.clip" } } } } }),
    }),
  );
  const timeline = editor.panel("Timeline");
  const key = (name) => timeline.getByRole("button", { name, exact: true });
  await editor.asset("slide.clip").dblclick();
  const [first, last] = [await editor.pointIn(key("Position at 0 s")), await editor.pointIn(key("Position at 1 s"))];
  const second = last.x - first.x;

  await editor.drag({ x: first.x, y: (await editor.pointIn(page.locator(".timeline-ruler"))).y }, second / 4, 0);
  await expect(editor.field("Position X")).toHaveValue("1");
  await page.keyboard.press("Space");
  await expect(editor.field("Position X")).toHaveValue("4");

  await page.mouse.dblclick(first.x + second / 2, first.y);
  await expect(key("Position at 0.5 s")).toBeVisible();
  await editor.drag({ x: first.x + second / 4, y: first.y + 30 }, second, -35);
  await editor.drag(last, second / 2, 0);
  await expect(timeline.getByRole("button", { name: /^Position at (0|1|1\.5) s/ })).toHaveCount(3);

  await key("Add Track").click();
  await page.keyboard.type("shadows\n");
  await timeline.getByLabel("Shadows", { exact: true }).uncheck();
  await expect(editor.field("Shadows")).not.toBeChecked();
  await page.getByRole("tab", { name: "Assets" }).click();
  await expect(editor.field("Shadows")).toBeChecked();
  await expect(editor.field("Position X")).toHaveValue("0");
});
