import { Document, NodeIO } from "@gltf-transform/core";
import { PNG } from "pngjs";
import { BoxGeometry } from "three";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { pixelsOf } from "./support/pixels.ts";
import { cube, drawn, savedEntities, startingView } from "./support/scene.ts";

const ENTITIES = {
  floor: cube("Floor", [0, -0.5, 0], {}, { scale: [14, 1, 6] }),
  left: cube("Left", [-3.123456, 0.5, 0]),
  right: cube("Right", [-1, 0.5, 0.7]),
  table: cube("Table", [3, 1, 0], {}, { scale: [2, 2, 2] }),
  lamp: {
    name: "Lamp",
    components: {
      transform: { position: [-4, 4, 0], rotation: [-90, 0, 0] },
      light: { type: "spot", range: 2, shadows: false },
    },
  },
  eye: {
    name: "Eye",
    components: { transform: { position: [5, 4, 0] }, camera: { background: "color", color: "#ff00ff" } },
  },
};

/** A one-metre box around its origin. With `skinned`, its one bone has carried it 3 m up. */
async function boxModel({ skinned = false } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const { attributes, index } = new BoxGeometry();
  const accessor = (type, array) => document.createAccessor("", buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", attributes.position.array))
    .setIndices(accessor("SCALAR", index.array));
  const node = document.createNode("Body").setMesh(document.createMesh().addPrimitive(primitive));
  const scene = document.createScene().addChild(node);
  if (skinned) {
    const length = attributes.position.count * 4;
    primitive.setAttribute("JOINTS_0", accessor("VEC4", new Uint8Array(length)));
    primitive.setAttribute(
      "WEIGHTS_0",
      accessor(
        "VEC4",
        Float32Array.from({ length }, (_, at) => (at % 4 ? 0 : 1)),
      ),
    );
    const bone = document.createNode("Bone").setTranslation([0, 3, 0]);
    scene.addChild(bone);
    node.setSkin(document.createSkin().addJoint(bone));
  }
  return new NodeIO().writeBinary(document);
}

function handles(editor) {
  const { page } = editor;
  const centreOf = async (selector) => {
    await drawn(page);
    return editor.pointIn(page.locator(selector));
  };
  return {
    selected: editor.panel("Hierarchy").getByRole("treeitem", { selected: true }),
    grip: (key) => centreOf(`[data-grip="${key}"] :is(.grip-solid, .grip-area)`),
    icon: (id) => centreOf(`[data-entity="${id}"]`),
    click: ({ x, y }) => page.mouse.click(x, y),
    async holding(key, action) {
      await page.keyboard.down(key);
      await action();
      await page.keyboard.up(key);
    },
  };
}

test("the Scene view selects, moves, turns and scales", async ({ editor, page }) => {
  const project = makeProject({
    ...mainScene({ ...ENTITIES, puppet: { name: "Puppet", prefab: { asset: "puppet.glb" } } }),
    "puppet.glb": await boxModel({ skinned: true }),
  });
  await editor.open(project);
  const { keyboard, mouse } = page;
  const { selected, grip, icon, click, holding } = handles(editor);
  const { at, flatAt, pixelsPerMetre } = await startingView(editor);
  const saved = () => savedEntities(editor, project);
  const undo = () => keyboard.press("ControlOrMeta+z");

  await test.step("a click picks one instance of many, a skin where it is posed, or an icon", async () => {
    await expect(async () => {
      await click(at(0, 3, 0));
      await expect(selected).toHaveText(["Puppet"], { timeout: 500 });
    }).toPass();
    await click(at(0, 0.4, 0));
    await expect(selected).toHaveText(["Floor"]);
    await click(at(-3.1, 0.5, 0.5));
    await holding("Shift", async () => click(await icon("lamp")));
    await expect(selected).toHaveText(["Lamp", "Left"]);
    await keyboard.press("Escape");
    await expect(selected).toHaveCount(0);
  });

  await test.step("a box selects, in 2D mode", async () => {
    await editor.button("2D").click();
    await editor.drag(flatAt(-4, 1.5), 4 * pixelsPerMetre, 2.5 * pixelsPerMetre);
    await expect(selected).toHaveText(["Left", "Right"]);
  });

  await test.step("dragging Y with several selected changes only Y, in one undo step", async () => {
    await editor.drag(await grip("Move Y"), 13, -2 * pixelsPerMetre);
    const { Left, Right } = await saved();
    expect([Left.position, Right.position]).toEqual([
      [-3.123456, expect.closeTo(2.5, 1), 0],
      [-1, Left.position[1], 0.7],
    ]);
    await undo();
    expect(await saved()).toMatchObject({ Left: ENTITIES.left, Right: ENTITIES.right });
  });

  await test.step("in 2D what is selected can be dragged itself", async () => {
    await editor.drag(flatAt(-3.3, 0.3), -pixelsPerMetre, 0);
    expect((await saved()).Right.position).toEqual([expect.closeTo(-2, 1), 0.5, 0.7]);
    await undo();
  });

  await test.step("Escape takes a drag back", async () => {
    const { x, y } = await grip("Move Y");
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x, y - 50);
    await expect(page.locator(".viewport-readout")).toContainText("m");
    await keyboard.press("Escape");
    await mouse.up();
    expect((await saved()).Left.position[1]).toBe(0.5);
  });

  await test.step("several turn about their middle, snapped to angles", async () => {
    await keyboard.press("y");
    await keyboard.press("e");
    await drawn(page);
    const middle = flatAt(-2.06, 0.5);
    await editor.drag({ x: middle.x + 84, y: middle.y }, -80, -84);
    const { Left, Right } = await saved();
    expect([Left.rotation, Right.rotation]).toEqual([
      [0, 0, 90],
      [0, 0, 90],
    ]);
    expect(Right.position).toEqual([-2.0617, 1.5617, 0.7]);
  });

  await test.step("local axes, the grid, and scaling", async () => {
    await editor.entity("Right").click();
    for (const key of ["w", "x"]) await keyboard.press(key);
    await editor.drag(await grip("Move X"), 0, -1.1 * pixelsPerMetre);
    expect((await saved()).Right.position).toEqual([-2.0617, 2.5617, 0.7]);
    await keyboard.press("x");
    await editor.drag(await grip("Move X"), 1.1 * pixelsPerMetre, 0);
    await keyboard.press("r");
    await editor.drag(await grip("Scale X"), 0, -84);
    expect((await saved()).Right).toMatchObject({ position: [-1, 2.5617, 0.7], scale: [2, 1, 1] });
    for (const key of ["y", "w"]) await keyboard.press(key);
  });

  await test.step("a light's handle edits its field", async () => {
    await click(await icon("lamp"));
    await editor.drag(await grip("light 0 lamp"), 0, pixelsPerMetre);
    expect((await saved()).Lamp.components.light.range).toBeCloseTo(3, 1);
  });

  await test.step("things drop to the surface, by key and by drag", async () => {
    await editor.entity("Right").click();
    for (const key of ["2", "g"]) await keyboard.press(key);
    expect((await saved()).Right.position).toEqual([-1, 1, 0.7]);
    const [from, to] = [await grip("Move XYZ"), at(3, 2, 0)];
    await holding("Shift", () => editor.drag(from, to.x - from.x, to.y - from.y));
    expect((await saved()).Right.position).toEqual([expect.closeTo(3, 1), 3, expect.closeTo(0, 1)]);
  });
});

test("the Scene view's camera, overlays and drops", async ({ editor, page }) => {
  const green = PNG.sync.write(
    Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([0, 255, 0, 255]) }),
  );
  const red = { version: 1, program: { asset: "builtin/unlit" }, uniforms: { albedo: "#ff0000" } };
  const project = makeProject({
    ...mainScene(ENTITIES),
    "box.glb": await boxModel(),
    "green.png": green,
    "red.material": red,
  });
  await editor.open(project);
  const { keyboard, mouse } = page;
  const { viewport } = editor;
  const { grip, icon, click, holding } = handles(editor);
  const { at } = await startingView(editor);
  const middle = await editor.pointIn(viewport);
  const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const count = async (test) => (await pixelsOf(viewport)).count(test);

  await test.step("assets land on what is under the pointer", async () => {
    const { x, y } = await viewport.boundingBox();
    const drop = (name, to) => editor.asset(name).dragTo(viewport, { targetPosition: { x: to.x - x, y: to.y - y } });
    await drop("box.glb", at(3, 2, 0));
    await drop("red.material", at(-3.1, 0.5, 0.5));
    await drop("green.png", at(3.3, 0.7, 1));
    const { box, Left, Table } = await savedEntities(editor, project);
    expect(box.position[1]).toBe(2.5);
    expect(gap(at(box.position[0], 2, box.position[2]), at(3, 2, 0))).toBeLessThan(2);
    expect(Left.components.material.material.path).toBe("red.material");
    expect(Object.values(Table.components.material.uniforms)).toMatchObject([{ path: "green.png" }]);
    await expect.poll(() => count(([r, g, b]) => g > 40 && g > 4 * (r + b))).toBeGreaterThan(3000);
  });

  await test.step("a camera's preview, wireframe and bounds", async () => {
    await click(await icon("eye"));
    const preview = page.getByRole("figure", { name: "Camera preview" });
    await expect.poll(async () => (await pixelsOf(preview)).at(0.8, 0.2)).toEqual([255, 0, 255]);
    await keyboard.press("Escape");
    await drawn(page);
    await mouse.move(0, 0);
    const plain = await pixelsOf(viewport);
    for (const name of ["Wireframe", "Bounds"]) {
      await editor.menu("View", name);
      await expect.poll(async () => (await pixelsOf(viewport)).countDifferent(plain)).toBeGreaterThan(800);
      await editor.menu("View", name);
      await expect.poll(async () => (await pixelsOf(viewport)).countDifferent(plain)).toBeLessThan(100);
    }
  });

  await test.step("zoom keeps what is under the pointer, and pan follows it", async () => {
    const corner = at(-3.4, 0.8, 0.5);
    const colorThere = async () => {
      const { x, y, width, height } = await viewport.boundingBox();
      return (await pixelsOf(viewport)).at((corner.x - x) / width, (corner.y - y) / height);
    };
    await mouse.move(corner.x, corner.y);
    for (let notch = 0; notch < 5; notch++) await mouse.wheel(0, -300);
    await expect.poll(() => count(([r, g]) => r > 200 && g < 40)).toBeGreaterThan(40_000);
    expect(await colorThere()).toEqual([255, 0, 0]);
    for (let notch = 0; notch < 5; notch++) await mouse.wheel(0, 300);
    const [lamp, eye] = [await icon("lamp"), await icon("eye")];
    await mouse.move(lamp.x, lamp.y);
    await mouse.wheel(0, 200);
    await expect.poll(async () => gap(await icon("eye"), lamp)).toBeLessThan(gap(eye, lamp) - 30);
    expect(gap(await icon("lamp"), lamp)).toBeLessThan(2);
    await editor.entity("Lamp").click();
    await keyboard.press("f");
    expect(gap(await icon("lamp"), middle)).toBeLessThan(2);
    await holding("Shift", () => editor.drag(middle, 60, 40, "middle"));
    expect(gap(await icon("lamp"), { x: middle.x + 60, y: middle.y + 40 })).toBeLessThan(2);
  });

  await test.step("orbit keeps the middle, and axis views look along an axis", async () => {
    await keyboard.press("f");
    const arrow = await grip("Move Z");
    await holding("Alt", () => editor.drag(middle, 150, 0));
    expect(gap(await grip("Move Z"), arrow)).toBeGreaterThan(30);
    expect(gap(await icon("lamp"), middle)).toBeLessThan(2);
    await editor.button("Top View").click();
    await expect(page.locator('[data-grip="Move Y"]')).toHaveCount(0);
    await keyboard.press("1");
    await expect(page.locator('[data-grip="Move Z"]')).toHaveCount(0);
  });

  await test.step("the right button looks around, and with it WASD flies instead of choosing tools", async () => {
    await mouse.move(middle.x, middle.y);
    await mouse.down({ button: "right" });
    await mouse.move(middle.x + 40, middle.y);
    expect((await icon("lamp")).x).toBeLessThan(middle.x - 40);
    await holding("s", () => expect(page.locator('[data-entity="eye"]')).toBeVisible());
    const before = await icon("eye");
    await holding("e", () =>
      page.waitForFunction(
        (y) => (document.querySelector('[data-entity="eye"]')?.getBoundingClientRect().y ?? Infinity) > y,
        before.y,
      ),
    );
    await mouse.up({ button: "right" });
    await expect(editor.button("Move")).toHaveAttribute("aria-pressed", "true");
  });

  await test.step("without perspective, depth changes nothing", async () => {
    for (const key of ["1", "5", "f"]) await keyboard.press(key);
    await expect(editor.button("Orthographic")).toBeVisible();
    await mouse.move(middle.x + 60, middle.y + 60);
    await editor.setField("Position X", -3);
    const before = await icon("lamp");
    await editor.setField("Position Z", -30);
    expect(gap(await icon("lamp"), before)).toBeLessThan(1);
  });

  await test.step("left alone, it draws nothing", async () => {
    await drawn(page);
    const clears = await page.evaluate(async () => {
      let clears = 0;
      WebGL2RenderingContext.prototype.clear = () => clears++;
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
      return clears;
    });
    expect(clears).toBe(0);
  });
});
