import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";

const COUNTER = `import { save, saved, Script } from "diorama";
export default class extends Script() {
  start() { console.log("Jumps so far:", saved(this, "jumps", 0)); }
  onAction(name) { save(this, "jumps", saved(this, "jumps", 0) + 1); console.log("Did", name); }
}`;

const SPIN = `import { defineComponent, field } from "diorama";
export default defineComponent("spin", { turns: field.number({ default: 3 }) }, { help: "Goes round." });`;

test("colliders, sound sources, the input map and a project's own component, in the editor", async ({
  editor,
  page,
}) => {
  const project = makeProject({
    ...mainScene({
      camera: { name: "Camera", components: { camera: {} }, scripts: [{ source: { asset: "counter.ts" } }] },
      sun: { name: "Sun", components: { transform: { position: [0, 9, 0], rotation: [-50, 35, 0] }, light: {} } },
      pill: {
        name: "Pill",
        components: {
          transform: { position: [0, 1, 0], scale: [2, 1, 2] },
          mesh: { mesh: { asset: "builtin/capsule" } },
          material: {},
        },
      },
      sign: {
        name: "Sign",
        components: {
          transform: { position: [-3, 2, 0] },
          sprite: { size: [3, 2], tint: "#445588ff" },
          joint: { anchor: [0, 0.5, 0] },
        },
      },
      radio: { name: "Radio", components: { transform: { position: [2, 1, 0] }, sound: { spatial: true, range: 2 } } },
    }),
    "counter.ts": COUNTER,
    "spin.component.ts": SPIN,
  });
  const read = (path) => JSON.parse(readFileSync(join(project, path), "utf8"));
  const savedComponents = async (id) => {
    await editor.save();
    return read("assets/scenes/main.scene").entities[id].components;
  };
  const inspector = editor.panel("Inspector");
  const addComponent = async (name) => {
    await editor.button("Add Component").click();
    await page.getByRole("option", { name: new RegExp(`^${name}`) }).click();
  };
  await editor.open(project);

  await test.step("a new shape fits the mesh, and keeps its place under another type", async () => {
    await editor.entity("Pill").click();
    await addComponent("Body");
    expect((await savedComponents("pill")).collider).toEqual({ shapes: [{ type: "capsule" }] });
    await editor.field("Type").selectOption("box");
    expect((await savedComponents("pill")).collider).toEqual({ shapes: [{ size: [1, 2, 1] }] });
  });

  await test.step("a handle moves one side and leaves the other", async () => {
    await editor.drag(await editor.pointIn(page.locator('[data-grip^="collider 3"]')), 0, -40);
    const [{ size, offset }] = (await savedComponents("pill")).collider.shapes;
    expect(size[1]).toBeGreaterThan(2.1);
    expect([size[0], size[2], offset[1] - size[1] / 2]).toEqual([1, 1, expect.closeTo(-1, 3)]);
  });

  await test.step("a tilted box gets a warning that offers the rigid back end", async () => {
    await expect(inspector.getByRole("note")).toBeHidden();
    await inspector.getByLabel("Rotation Z", { exact: true }).first().click();
    await page.keyboard.type("30\n");
    await expect(inspector.getByRole("note")).toContainText("Arcade physics keeps a tilted box upright.");
    await editor.button("Switch to Rigid").click();
    await expect(inspector.getByRole("note")).toBeHidden();
    await editor.save();
    expect(read("diorama.json").physics).toEqual({ backend: "rigid" });
    await page.keyboard.press("ControlOrMeta+z");
    await expect(inspector.getByRole("note")).toBeVisible();
  });

  await test.step("a shape on a sprite is 2D, and a polygon's edge can be drawn out into a corner", async () => {
    await editor.entity("Sign").click();
    await addComponent("Collider");
    expect((await savedComponents("sign")).collider).toEqual({ shapes: [{ flat: true, size: [3, 2, 1] }] });
    await inspector.getByRole("region", { name: "Collider" }).getByLabel("Type").selectOption("polygon");
    await editor.drag(await editor.pointIn(page.locator('[data-grip^="collider 1"]')), 0, 30);
    const [{ points }] = (await savedComponents("sign")).collider.shapes;
    expect(points.toSpliced(1, 1)).toEqual([
      [-1.5, -1],
      [1.5, -1],
      [1.5, 1],
      [-1.5, 1],
    ]);
    expect(points[1][1]).toBeLessThan(-1.1);
  });

  await test.step("a sound source's range has a handle, and a project's component has rows", async () => {
    await editor.entity("Radio").click();
    await editor.drag(await editor.pointIn(page.locator('[data-grip^="sound 0"]')), 40, 0);
    await addComponent("Spin");
    await editor.setField("Turns", 5);
    const { sound, spin } = await savedComponents("radio");
    expect(sound.range).toBeGreaterThan(2.1);
    expect(spin).toEqual({ turns: 5 });
  });

  await test.step("a key is bound by pressing it, and works in Play, where saved data lasts", async () => {
    await editor.menu("File", "Project Settings");
    await editor.button("Add Input").click();
    await editor.field("Input name").fill("jump");
    await page.keyboard.press("Enter");
    for (const key of ["Space", "Escape"]) {
      await editor.button("Bind jump").click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await page.keyboard.press(key);
    }
    await editor.button("Unbind Escape from jump").click();
    await editor.button("Play").click();
    await page.getByRole("tab", { name: "Console" }).click();
    await expect(editor.panel("Console")).toContainText("Jumps so far: 0");
    await editor.gameFrame.click();
    await page.keyboard.press("Space");
    await expect(editor.panel("Console")).toContainText("Did jump");
    await editor.button("Stop").click();
    await editor.button("Play").click();
    await expect(editor.panel("Console")).toContainText("Jumps so far: 1");
  });
});
