import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mainScene, makeProject } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";

const ground = { tileset: { asset: "images/tiles.png" } };
const ENTITIES = {
  camera: {
    name: "Camera",
    components: { transform: { position: [0, 0, 10] }, camera: { projection: "orthographic", height: 14 } },
  },
  ground: { name: "Ground", components: { tilemap: ground } },
  fox: {
    name: "Fox",
    components: {
      transform: { position: [-3, 2, 0] },
      sprite: { image: { asset: "images/fox.png" }, pivot: [0.5, 0] },
      collider: { shapes: [{ flat: true, offset: [0, 0.45, 0], size: [0.6, 0.9, 1] }] },
      character: {},
    },
    scripts: [{ source: { asset: "scripts/hero.ts" } }],
  },
};

test("a level is painted and walked on, and a sheet is cut into a clip", async ({ editor, page }) => {
  const project = makeProject(mainScene(ENTITIES), "2d");
  const read = (path) => JSON.parse(readFileSync(join(project, "assets", path), "utf8"));
  const savedRows = async (id = "ground") => {
    await editor.save();
    return read("scenes/main.scene").entities[id].components.tilemap.rows;
  };
  await editor.open(project);
  const tiles = editor.panel("Tiles");
  const tool = (name) => tiles.getByRole("button", { name }).click();

  // The gizmo stands on the selected entity, so two of them give the view's origin and scale.
  const placeOf = async (name) => {
    await editor.entity(name).click();
    await expect(editor.field("Name").first()).toHaveValue(name);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return editor.pointIn(page.locator('[data-grip="Move X"] .grip-solid').first());
  };
  const [fox, origin] = [await placeOf("Fox"), await placeOf("Ground")];
  origin.x = (await editor.pointIn(page.locator('[data-grip="Move Y"] .grip-solid').first())).x;
  const metre = (origin.y - fox.y) / 2;
  const pointAt = (x, y) => ({ x: origin.x + x * metre, y: origin.y - y * metre });
  const stroke = ([x, y], [toX, toY] = [x, y]) =>
    editor.drag(pointAt(x + 0.5, y + 0.5), (toX - x) * metre, (y - toY) * metre);

  await test.step("a stroke of the brush is one undo step", async () => {
    await editor.button("Paint Tiles").click();
    await tiles.getByRole("button", { name: "grass", exact: true }).click();
    await stroke([-5, -1], [4, -1]);
    await stroke([0, 3], [3, 3]);
    await page.keyboard.press("ControlOrMeta+z");
    expect(await savedRows()).toEqual({ "y=-1": "@-5 grass*10" });
  });
  await test.step("rectangle, fill, erase and pick", async () => {
    await page.keyboard.press("m");
    await stroke([3, 0], [4, 2]);
    await tool("Tile Fill");
    await tiles.getByRole("button", { name: "stone", exact: true }).click();
    await stroke([4, 1]);
    await tool("Tile Eraser");
    await stroke([3, 2]);
    await tool("Tile Picker");
    await stroke([3, 1]);
    await stroke([-5, 0]);
    expect(await savedRows()).toEqual({
      "y=2": "@4 stone",
      "y=1": "@3 stone*2",
      "y=0": "@-5 stone .*7 stone*2",
      "y=-1": "@-5 stone*10",
    });
  });
  await test.step("a stroke outlives the focus, and its cells follow their terrain's new name", async () => {
    await tiles.getByRole("button", { name: "stone", exact: true }).click();
    const { x, y } = pointAt(-4.5, 5.5);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + metre, y);
    await editor.viewport.blur();
    await page.mouse.up();
    await tiles.getByLabel("Name", { exact: true }).fill("rock");
    await page.keyboard.press("Enter");
    await tiles.getByRole("button", { name: "rock", exact: true }).waitFor();
    expect(await savedRows()).toMatchObject({ "y=5": "@-5 rock*2", "y=-1": "@-5 rock*10" });
  });
  await test.step("a new layer takes a stamp from the palette", async () => {
    await tool("Add Layer");
    const palette = tiles.getByRole("application", { name: "Palette" });
    await editor.drag(await editor.pointIn(palette, 8.5 / 12, 0.1), 32, 32);
    await stroke([0, 4]);
    await editor.save();
    const layer = Object.values(read("scenes/main.scene").entities).find(({ name }) => name === "Layer 2");
    expect(layer.components.tilemap.rows).toEqual({ "y=4": "@0 8 9", "y=3": "@0 20 21" });
  });
  await test.step("tiles and sprites are picked where they are drawn", async () => {
    await page.keyboard.press("Escape");
    for (const [name, x, y] of [
      ["Fox", -3, 2.6],
      ["Ground", -1.5, -0.5],
    ]) {
      await editor.drag(pointAt(x, y), 0, 0);
      await expect(editor.field("Name").first()).toHaveValue(name);
    }
  });
  await test.step("a dropped image becomes a sprite", async () => {
    await page.getByRole("tab", { name: "Assets" }).click();
    await editor.panel("Assets").getByRole("searchbox").fill("props");
    await editor.asset("props.png").dragTo(editor.viewport, { targetPosition: { x: 80, y: 120 } });
    await expect(editor.entity("props")).toBeVisible();
    await expect(editor.panel("Inspector").getByRole("button", { name: "spin" })).toBeVisible();
    await editor.setField("Position X", 4.5);
    await editor.menu("Entity", "Drop to Surface");
    await expect(editor.field("Position Y")).toHaveValue("3.5");
  });
  await test.step("the slicing editor makes a named clip", async () => {
    await editor.button("Slice Sheet").click();
    const sheet = editor.panel("Sheet");
    const frames = sheet.getByRole("application", { name: "Frames" });
    await editor.drag(await editor.pointIn(frames, 0.3, 0.1), (await frames.boundingBox()).width / 2, 0);
    await editor.button("New Clip from Selected Frames").click();
    await sheet.getByLabel("Name", { exact: true }).fill("turn");
    await page.keyboard.press("Enter");
    await expect
      .poll(() => read("images/props.png.meta").settings.clips.at(-1))
      .toMatchObject({ name: "turn", frames: [1, 2, 3] });
    await editor.panel("Inspector").getByRole("button", { name: "turn", exact: true }).click();
  });
  await test.step("the fox lands on the painted floor, and runs to the painted wall", async () => {
    await editor.button("Play").click();
    const frame = await (await editor.gameFrame.elementHandle()).contentFrame();
    const position = () =>
      frame.evaluate(() =>
        window.diorama?.game.world
          .byId("fox")
          .transform.position.toJSON()
          .map((value) => Math.round(value * 10) / 10 + 0),
      );
    await expect.poll(position).toEqual([-3, 0, 0]);
    await editor.gameFrame.click();
    await page.keyboard.down("ArrowRight");
    await expect.poll(position).toEqual([2.7, 0, 0]);
  });
});
