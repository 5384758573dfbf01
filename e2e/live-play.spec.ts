import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { diorama, mainScene, makeProject, writeAssets } from "../test-support/projects.mjs";
import { expect, test } from "./support/editor.ts";
import { BLACK, BLUE, GREEN, pixelsOf, RED, WHITE } from "./support/pixels.ts";
import { Play } from "./support/play.ts";

const mover = (step, more = "") => `import { field, Script, spawn } from "diorama";
let ticks = 0;
export default class Mover extends Script({ rate: field.number({ default: 1 }) }) {
  start(): void {
    spawn(this, "drone.prefab");
    console.log("started");
  }
  update(): void {
    this.transform.position.x += ${step} * this.rate;
    this.transform.position.z = ++ticks;
    if (this.input.pressed("KeyF")) for (let n = 0; n < 50_000; n++) console.log(n < 1000 ? "same" : n);
    while (this.input.down("KeyL"));
    ${more}
  }
}`;
const projectWith = (script) =>
  makeProject({
    "mover.ts": script,
    "drone.prefab": { version: 1, entities: { top: { name: "Drone" } } },
    ...mainScene({
      mover: { name: "Mover", scripts: [{ source: { asset: "mover.ts" } }] },
      cube: { name: "Cube", components: { mesh: { mesh: { asset: "builtin/cube" } } } },
      camera: { name: "Camera", components: { transform: { position: [0, 0, 3] }, camera: {} } },
    }),
  });
const place = (game) => game.world.byId("mover").transform.position.toJSON();

test("play controls, the Console, the profiler and an endless loop", async ({ editor, page }) => {
  await editor.open(projectWith(mover(1)));
  const play = new Play(editor);
  await play.start();
  await test.step("pause, step, time scale, screen size and maximise", async () => {
    await play.run(5);
    const tick = await play.pause();
    await editor.button("Next Tick").click();
    await expect(play.slider).toHaveValue(`${tick + 1}`);
    await page.getByLabel("Time scale").selectOption("0.25");
    await expect.poll(() => play.game((game) => game.clock.timeScale)).toBe(0.25);
    await page.getByLabel("Time scale").selectOption("1");
    await page.getByLabel("Screen size").selectOption("Phone, Upright");
    await expect.poll(() => play.frame.evaluate(() => [innerWidth, innerHeight])).toEqual([390, 844]);
    await page.getByLabel("Screen size").selectOption("Fit Panel");
    await editor.button("Maximize Game").click();
    await expect.poll(() => play.frame.evaluate(() => innerWidth)).toBeGreaterThan(page.viewportSize().width - 30);
    await editor.button("Maximize Game").click();
    expect(await play.tick()).toBe(tick + 1);
    await play.resume();
  });
  await test.step("a flood is folded and rationed, and lines filter and link to their source", async () => {
    await play.run(1);
    await page.keyboard.press("f");
    await editor.menu("Window", "Console");
    await expect(play.line("came too fast")).toHaveCount(1);
    expect(await play.line("").count()).toBeLessThan(600);
    await play.console.getByLabel("Filter").fill("same");
    await expect(play.line("")).toHaveText(["1,000samemover.ts:11"]);
    await play.console.getByRole("button", { name: "Logs" }).click();
    await expect(play.line("No line matches")).toBeVisible();
  });
  await test.step("the profiler measures only while it shows", async () => {
    const isMeasuring = () => play.frame.evaluate(() => diorama.profiler !== undefined);
    expect(await isMeasuring()).toBe(false);
    await editor.menu("Window", "Profiler");
    const profiler = editor.panel("Profiler");
    await expect(profiler).toContainText(/Draw calls [1-9].*Triangles [1-9]\d.*Entities 4/);
    await expect(profiler.getByRole("row", { name: /Scripts/ })).toBeVisible();
    await profiler.getByRole("button", { name: "By Script" }).click();
    await expect(profiler.getByRole("row", { name: /mover\.ts/ })).toBeVisible();
    await profiler.getByRole("button", { name: "Order" }).click();
    await expect(profiler.getByRole("list", { name: "Update" })).toContainText("Scripts");
    await editor.menu("Window", "Console");
    await expect.poll(isMeasuring).toBe(false);
  });
  await test.step("Stop ends an endless loop, and Play works again", async () => {
    await play.frame.evaluate(() => diorama.game.outside.send(["key", "KeyL", true]));
    await expect(page.getByRole("alert").filter({ hasText: "stuck in a loop" })).toBeVisible();
    await editor.button("Stop").click();
    await expect(editor.gameFrame).toBeHidden();
    await play.start();
    await play.frame.evaluate(() => diorama.game.outside.send(["key", "KeyL", true]));
    await play.start();
    await play.run(3);
    await page.keyboard.press("ControlOrMeta+Shift+Enter");
    await expect(editor.button("Pause")).toHaveAttribute("aria-pressed", "true");
  });
});

test("live inspection, and keeping tweaks", async ({ editor, page }) => {
  const project = projectWith(mover(1));
  await editor.open(project);
  const play = new Play(editor);
  await play.start();
  await test.step("the Hierarchy and the Inspector show the running world", async () => {
    await editor.entity("Drone").click();
    await editor.setField("Position Y", 3);
    await editor.entity("Mover").click();
    const tick = await play.pause();
    await expect(editor.field("Position X")).toHaveValue(`${tick}`);
    await editor.setField("Rate", 4);
    await editor.setField("Position Y", 7);
    await editor.setField("Scale X", 2);
    await expect.poll(() => play.game(place)).toEqual([tick, 7, tick]);
    await editor.button("Next Tick").click();
    await expect(editor.field("Position X")).toHaveValue(`${tick + 4}`);
  });
  await test.step("Stop leaves the scene as it was, and the chosen tweaks make one undo step", async () => {
    await editor.button("Stop").click();
    const dialog = page.getByRole("dialog", { name: "Keep changes from Play?" });
    await expect(dialog).toContainText(/Drone.*not in the scene.*Rate1 → 4.*Position0, 0, 0 → 0, 7, 0/);
    await expect(page.locator(".top-bar .unsaved")).toBeHidden();
    await dialog.getByLabel("Mover › Transform › Scale").click();
    await editor.button("Keep 2").click();
    await expect(editor.entity("Drone")).toBeHidden();
    await editor.save();
    const { entities } = JSON.parse(readFileSync(join(project, "assets/scenes/main.scene"), "utf8"));
    expect(entities.mover.components).toEqual({ transform: { position: [0, 7, 0] } });
    expect(entities.mover.scripts[0].fields).toEqual({ rate: 4 });
    await page.keyboard.press("ControlOrMeta+z");
    await expect(editor.field("Rate")).toHaveValue("1");
    await expect(editor.field("Position Y")).toHaveValue("0");
  });
});

test("hot swap, rewind, replays and what breaks them", async ({ editor }) => {
  const project = projectWith(mover(1));
  const save = (...parts) => writeAssets(project, { "mover.ts": mover(...parts) });
  await editor.open(project);
  await editor.menu("Window", "Console");
  const play = new Play(editor);
  await play.start();
  await play.run(30);
  const tick = await play.pause();
  await test.step("a save from outside swaps the code, and an error keeps the last good code", async () => {
    save(10);
    await expect(play.line("Running the new code")).toBeVisible();
    save("(");
    // Once as the file's problem, and once as the game's refusal of it.
    await expect(play.line("mover.ts:9")).toHaveCount(2);
    await editor.button("Next Tick").click();
    await expect.poll(() => play.game(place)).toEqual([tick + 10, 0, tick + 1]);
    save(0, 'throw new Error("slip");');
    await expect(play.line("Running the new code")).toHaveCount(2);
    await editor.button("Next Tick").click();
    await expect(play.line("slip")).toContainText("mover.ts:13");
    await expect(play.line("last good code is back")).toBeVisible();
    await editor.button("Next Tick").click();
    await expect.poll(() => play.game(place)).toEqual([tick + 20, 0, tick + 3]);
    save(10);
    await expect(play.line("Running the new code")).toHaveCount(3);
  });
  await test.step("scrubbing is silent, and replaying to here uses the new code", async () => {
    await play.seek(20);
    expect(await play.game(place)).toEqual([20, 0, 20]);
    await expect(play.line("started")).toHaveText(["startedmover.ts:6"]);
    await editor.button("Replay to Here").click();
    await expect.poll(() => play.game(place)).toEqual([200, 0, 20]);
    await play.resume();
    await play.run(20);
    await expect(play.frame.locator("canvas")).toHaveCount(1);
  });
  await test.step("a saved test passes, and names the tick at which new code differs", async () => {
    await editor.button("Save as Test").click();
    await expect(editor.asset("run.replay")).toBeVisible();
    expect(diorama("test", project, "--only", "run.replay").stdout).toContain("1 passed, 0 failed");
    await editor.button("Stop").click();
    save("(this.game.tick < 12 ? 10 : 0)", "Date.now(); }\n draw() { this.rate++;");
    await play.start(() => editor.asset("run.replay").dblclick());
    await expect(play.line("first differs from the recording at tick")).toHaveCount(1);
    await expect(play.line("wall clock")).toContainText("mover.ts:13");
    await expect(play.line("draw changes the game's state")).toContainText("mover.ts");
  });
});

test("shader, material, texture and model changes reach the game", async ({ editor }) => {
  const image = (color) => PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: [...color, 255] }));
  const shader = (color) => `uniform sampler2D map; out vec4 fragColor; void main() { fragColor = ${color}; }`;
  const material = (asset) => ({ version: 1, program: { asset: "a.program" }, uniforms: { map: { asset } } });
  const triangle = (x) => `v ${x - 1} -1 0\nv ${x + 1} -1 0\nv ${x} 1 0\nvt 0 0\nf 1/1 2/1 3/1\n`;
  const project = makeProject({
    "a.png": image(RED),
    "unused.png": image(BLUE),
    "a.frag": shader("texture(map, vec2(0.5))"),
    "a.program": { version: 1, fragment: [{ asset: "a.frag" }] },
    "a.material": material("a.png"),
    "a.obj": triangle(0),
  });
  const { assets } = diorama("import", project, "--json").json;
  const { parts } = JSON.parse(readFileSync(join(project, "assets/a.obj.meta"), "utf8"));
  const mesh = { asset: Object.entries(parts).find(([name]) => name.startsWith("mesh"))[1] };
  expect(assets.every(({ status }) => status !== "failed")).toBe(true);
  const camera = { background: "color", color: "#000000" };
  writeAssets(
    project,
    mainScene({
      shape: { components: { mesh: { mesh }, material: { material: { asset: "a.material" } } } },
      camera: { components: { transform: { position: [0, 0, 3] }, camera } },
    }),
  );
  await editor.open(project);
  await new Play(editor).start();
  const changes = [
    [{}, RED],
    [{ "a.png": image(GREEN) }, GREEN],
    [{ "a.material": material("unused.png") }, BLUE],
    [{ "a.frag": shader("vec4(1)") }, WHITE],
    [{ "a.obj": triangle(3) }, BLACK],
  ];
  for (const [files, color] of changes) {
    writeAssets(project, files);
    await expect.poll(async () => (await pixelsOf(editor.gameFrame)).at()).toEqual(color);
  }
});
