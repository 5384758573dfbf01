import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { png } from "../test-support/images.mjs";
import { mainScene, makeProject, tempFolder, writeAssets } from "../test-support/projects.mjs";
import { toneFile } from "./support/audio.ts";
import { expect, test } from "./support/editor.ts";
import { pixelsOf } from "./support/pixels.ts";

const PYRAMID = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 2 0\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n";

test("the Assets panel sorts, previews and tunes a project's files", async ({ editor, page }) => {
  const crate = { components: { mesh: {}, material: { material: { asset: "art/wood.material" } } } };
  const project = makeProject({
    ...mainScene({
      a: { name: "Crate", ...crate },
      b: { name: "Box", ...crate },
      camera: { components: { camera: {} } },
    }),
    "art/wood.material": { version: 1, uniforms: { albedoMap: { asset: "art/bark.png" } } },
    "art/bark.png": png(1, 64),
    "art/moss.png": png(3, 64),
    "art/pyramid.obj": PYRAMID,
    "art/ping.wav": toneFile(440, 20),
    "art/cut.png": png(2, 64).subarray(0, 90),
  });
  process.env.XDG_DATA_HOME = tempFolder();
  const has = (path) => existsSync(join(project, "assets", path));
  const meta = (path) => JSON.parse(readFileSync(join(project, "assets", `${path}.meta`), "utf8"));
  const [assets, inspector] = [editor.panel("Assets"), editor.panel("Inspector")];
  const section = (name) => inspector.getByRole("region", { name, exact: true });
  const folder = (name) => assets.getByRole("treeitem", { name, exact: true });
  const shot = (name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
  await editor.open(project);

  await test.step("thumbnails, a preview that orbits, and a failure that names its cause", async () => {
    await folder("art").click();
    for (const name of ["bark.png", "wood.material", "pyramid.obj", "ping.wav"]) {
      await expect(editor.asset(name).locator("img")).toBeVisible();
    }
    await editor.asset("pyramid.obj").click();
    const preview = inspector.getByRole("img", { name: "Preview" });
    await expect(inspector).toContainText("2 × 2 × 2 m");
    const before = await preview.screenshot();
    await editor.drag(await editor.pointIn(preview), 40, 10);
    await expect.poll(async () => before.equals(await preview.screenshot())).toBe(false);
    await editor.button("Parts of pyramid.obj").click();
    await expect(assets.locator("[data-part] img").first()).toBeVisible();
    await shot("model");
    await editor.button("Parts of pyramid.obj").click();
    await editor.asset("cut.png").click();
    await expect(inspector).toContainText("This is not a readable image");
    await editor.asset("ping.wav").click();
    await editor.button("Play Sound").click();
    await expect(editor.button("Pause Sound")).toBeVisible();
    await shot("sound");
  });

  await test.step("uses and used by", async () => {
    await editor.asset("wood.material").click();
    await expect(section("Used by")).toContainText("scenes/main.scene");
    await shot("material");
    await section("Uses").getByRole("button", { name: "art/bark.png" }).click();
    await expect(section("Used by")).toContainText("art/wood.material");
    await shot("image");
  });

  await test.step("import settings for several files, and undo", async () => {
    await editor.asset("moss.png").click({ modifiers: ["ControlOrMeta"] });
    await editor.setField("Pixels per unit", 16);
    const settings = () => ["art/bark.png", "art/moss.png"].map((path) => meta(path).settings);
    await expect.poll(settings).toEqual([{ pixelsPerUnit: 16 }, { pixelsPerUnit: 16 }]);
    await editor.menu("Edit", "Undo");
    await expect.poll(settings).toEqual([{}, {}]);
  });

  await test.step("create, rename, move, duplicate and delete", async () => {
    const { id } = meta("art/bark.png");
    await assets.getByRole("button", { name: "Create" }).click();
    await editor.choose("Folder");
    await assets.getByLabel("New name").fill("textures");
    await page.keyboard.press("Enter");
    await expect(editor.asset("textures")).toBeVisible();
    await editor.asset("bark.png").click();
    await page.keyboard.press("F2");
    await expect(assets.getByLabel("New name")).toBeFocused();
    await page.keyboard.type("oak\n");
    await editor.asset("oak.png").dragTo(editor.asset("textures"));
    await expect(editor.asset("oak.png")).toBeHidden();
    expect(meta("art/textures/oak.png").id).toBe(id);
    await editor.asset("textures").dblclick();
    await editor.asset("oak.png").click();
    await page.keyboard.press("ControlOrMeta+d");
    await expect(editor.asset("oak-2.png")).toHaveAttribute("aria-selected", "true");
    expect(meta("art/textures/oak-2.png").id).not.toBe(id);
    await editor.asset("oak.png").click();
    await page.keyboard.press("Delete");
    await expect(page.getByRole("dialog")).toContainText("art/wood.material");
    await shot("delete");
    await editor.button("Cancel").click();
    await editor.asset("oak-2.png").click({ button: "right" });
    await editor.choose("Delete Asset");
    await editor.button("Move to Trash").click();
    await expect(editor.asset("oak-2.png")).toBeHidden();
    expect(readdirSync(join(project, "assets/art/textures"))).toEqual(["oak.png", "oak.png.meta"]);
  });

  await test.step("a late answer leaves the user where they have gone since", async () => {
    const finishMove = await editor.hold("moveAssets");
    await editor.asset("oak.png").click();
    await page.keyboard.press("F2");
    await assets.getByLabel("New name").fill("elm");
    await folder("art").click();
    finishMove();
    await expect(inspector.locator(".inspector-title")).toHaveText("elm.png");
    await expect(folder("art")).toHaveAttribute("aria-selected", "true");
    await editor.menu("Edit", "Undo");
    await expect(inspector.locator(".inspector-title")).toHaveText("oak.png");

    const finishFolder = await editor.hold("makeFolder");
    await assets.getByRole("button", { name: "Create" }).click();
    await editor.choose("Folder");
    await editor.entity("Box").click();
    await editor.field("Tags").click();
    finishFolder();
    await expect(editor.asset("folder")).toBeVisible();
    await expect(editor.field("Tags")).toBeFocused();
    await editor.asset("textures").dblclick();
  });

  await test.step("a folder dropped from outside, and a file that replaces another", async () => {
    const outside = tempFolder();
    writeAssets(outside, { "kit/deep/a.png": png(7), "kit/b.txt": "b", "oak.png": png(8, 16) });
    const devtools = await page.context().newCDPSession(page);
    const drop = async (path) => {
      const data = { items: [], files: [join(outside, "assets", path)], dragOperationsMask: 1 };
      const point = await editor.pointIn(assets.getByRole("listbox"), 0.9, 0.5);
      for (const type of ["dragEnter", "dragOver", "drop"])
        await devtools.send("Input.dispatchDragEvent", { type, data, ...point });
    };
    await drop("kit");
    await expect.poll(() => has("art/textures/kit/deep/a.png.meta")).toBe(true);
    const before = meta("art/textures/oak.png");
    await drop("oak.png");
    await editor.button("Replace").click();
    await expect.poll(() => meta("art/textures/oak.png").hash).not.toBe(before.hash);
    expect(meta("art/textures/oak.png").id).toBe(before.id);
    const isOlive = ([red, green, blue]) => red > 40 && green > 40 && blue < 30;
    await expect.poll(async () => (await pixelsOf(editor.viewport)).count(isOlive)).toBeGreaterThan(500);
  });

  await test.step("search, filter and list, and a drag onto the scene", async () => {
    await editor.button("Show as List").click();
    await assets.getByLabel("Search assets").fill("art p");
    await shot("list");
    await assets.getByLabel("Kind of asset").selectOption("model");
    await expect(assets.getByRole("listbox").getByRole("option")).toHaveCount(1);
    await editor.asset("pyramid.obj").dragTo(editor.viewport);
    await expect(editor.entity("pyramid")).toBeVisible();
    await editor.entity("Box").dragTo(folder("scenes"));
    await expect.poll(() => has("scenes/Box.prefab.meta")).toBe(true);
  });

  await test.step("an import of many files shows how far it is", async () => {
    // The bar may come and go between two looks, so the page watches for it.
    await page.evaluate(() => {
      const note = () => {
        window.progressText ??= document.querySelector(".asset-progress")?.textContent;
      };
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    writeAssets(
      project,
      Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`many/${at}.obj`, `${PYRAMID}# ${at}`])),
    );
    await expect.poll(() => page.evaluate(() => window.progressText ?? "")).toMatch(/Importing \d+ of \d+/);
    await expect(assets.getByRole("progressbar")).toBeHidden();
  });

  await test.step("the Resources view counts users and bytes, in the scene and in Play", async () => {
    await editor.menu("Window", "Resources");
    const image = editor.panel("Resources").getByRole("button", { name: "oak.png" });
    await expect(image).toHaveText(/Image\s*1\s*1\.3 KB/);
    await shot("resources");
    await editor.button("Play").click();
    await expect(editor.panel("Resources")).toContainText("Playing game");
    await expect(image).toBeVisible();
  });
});
