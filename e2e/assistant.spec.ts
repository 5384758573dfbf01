import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { connectAssistant } from "../test-support/assistant.mjs";
import { mainScene, makeProject, writeSettings } from "../test-support/projects.mjs";
import { readAsset, showPanel } from "./support/documents.ts";
import { expect, test } from "./support/editor.ts";
import { isNear, pixelsOf, RED } from "./support/pixels.ts";

const says = (word) => `import { Script } from "diorama";
export default class extends Script() { start() { console.log("${word}"); } }`;

const SCENE = `<scene>
  <!-- Mind the gap. -->
  <entity id="crate" name="Crate"><mesh/><script source="say.ts"/></entity>
</scene>`;

test("an assistant's edits are undo steps in the open editor, on top of unsaved work", async ({ editor, page }) => {
  const project = makeProject({ "level.scene.xml": SCENE, "say.ts": says("old") });
  writeSettings(project, { startScene: { asset: "level.scene.xml" } });
  await editor.open(project);
  const { client, call } = await connectAssistant(project);
  const write = (path, text) => call("write_files", { label: "Reword", files: [{ path, text }] });
  await editor.entity("Crate").click();
  await editor.setField("Position X", 4);

  const editors = join(process.env.DIORAMA_USER_DATA, "editors");
  expect(readdirSync(editors).map((name) => statSync(join(editors, name)).mode & 0o777)).toEqual([0o600]);

  const edits = [
    { op: "add", name: "Lamp", components: { light: {} } },
    { op: "update", id: "crate", components: { transform: { scale: [2, 2, 2] } } },
  ];
  expect(await call("edit", { label: "Add a lamp", edits })).toMatchObject({ wentTo: "editor" });
  await expect(editor.entity("Lamp")).toBeVisible();
  expect(await write("say.ts", says("newer"))).toMatchObject({ wentTo: "editor", problems: [] });
  expect(await write("say.ts", says("new"))).toMatchObject({ wentTo: "editor", problems: [] });
  expect((await write("level.scene.xml", "<scene/>")).text).toContain("unsaved changes");
  expect([readAsset(project, "level.scene.xml"), readAsset(project, "say.ts")]).toEqual([SCENE, says("old")]);
  const played = await call("simulate", { inspect: ["crate"] });
  expect([played.logs, played.entities[0].components.transform]).toMatchObject([
    ["new"],
    { position: [4, 0, 0], scale: [2, 2, 2] },
  ]);

  await showPanel(editor, "History");
  await editor
    .panel("History")
    .getByRole("button", { name: /^Assistant: Add a lamp/ })
    .click();
  await expect.poll(async () => (await call("read_file", { path: "say.ts" })).text).toBe(says("old"));
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor.entity("Lamp")).toBeHidden();
  await editor.save();
  expect(readAsset(project, "level.scene.xml")).toContain(
    '<!-- Mind the gap. -->\n  <entity id="crate" name="Crate">\n    <mesh/>\n    <transform position="4 0 0"/>\n',
  );

  await page.goto("about:blank");
  await expect.poll(async () => (await call("list_assets")).isEditorOpen).toBe(false);
  expect(await call("edit", { label: "Add a lamp", edits })).toMatchObject({ wentTo: "files" });
  expect(readAsset(project, "level.scene.xml")).toContain('name="Lamp"');
  await client.close();
});

test("an assistant gets the driver's errors, and sees the game after its input", async () => {
  const shows = { type: "input", do: [{ type: "set", target: { entity: "box" }, field: "enabled", to: true }] };
  const project = makeProject(
    mainScene({
      camera: { components: { transform: { position: [0, 0, 4] }, camera: {}, rules: { on: [shows] } } },
      box: { enabled: false, components: { mesh: {}, material: { material: { asset: "red.material" } } } },
    }),
  );
  const { client, call } = await connectAssistant(project);
  const write = (files) =>
    call("write_files", { label: "Paint", files: Object.entries(files).map(([path, text]) => ({ path, text })) });
  const shader = (color) => ({ "red.frag": `out vec4 color;\nvoid main() {\n  color = ${color};\n}` });
  const { problems } = await write({
    ...shader("vec3(1.0)"),
    "red.program": '{ "fragment": [{ "asset": "red.frag" }] }',
    "red.material": '{ "program": { "asset": "red.program" } }',
  });
  expect(problems[0]).toMatchObject({ severity: "error", path: "red.frag", line: 3 });
  expect((await write(shader("vec4(1.0, 0.0, 0.0, 1.0)"))).problems).toEqual([]);
  const { image, ...result } = await call("screenshot", { steps: [{ ticks: 3 }, { tap: "Space" }] });
  expect(result).toMatchObject({ tick: 5, problems: [] });
  const { at, width } = await pixelsOf({ screenshot: () => image });
  expect([width, isNear(at(), RED), isNear(at(0.1, 0.1), RED)]).toEqual([1280, true, false]);
  await client.close();
});
