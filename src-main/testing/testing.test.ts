import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.mjs";
import { diorama, mainScene, makeProject } from "../../test-support/projects.mjs";
import { Library } from "../library/library.ts";
import { Overlay } from "../project/overlay.ts";
import { Project } from "../project/project.ts";
import { testProject } from "./test-project.ts";

const isCodeOrFolder = (file) => file.endsWith(".ts") || statSync(file).isDirectory();

test.each(readdirSync(join(root, "assets/templates")))("the %s template has tests, and they pass", (template) => {
  const { status, json } = diorama("test", makeProject({}, template), "--json");
  expect([status, json.problems]).toEqual([0, []]);
  expect(json.tests.length).toBeGreaterThan(0);
});

test("every template's scripts and tests type-check through the generated tsconfig.json", () => {
  const project = makeProject({ "wrong.ts": 'import { Vec3 } from "diorama";\nnew Vec3("x");' });
  cpSync(join(root, "assets/templates"), join(project, "assets"), { recursive: true, filter: isCodeOrFolder });
  diorama("import", project);
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "--pretty", "false"];
  const { stdout } = spawnSync(process.execPath, tsc, { cwd: project, encoding: "utf8" });
  expect(stdout.trim().split("\n")).toEqual([expect.stringMatching(/^assets\/wrong\.ts\(2,/)]);
});

const counter = `import { Script } from "diorama";
export let presses = 0;
export default class extends Script() {
  update(): void {
    if (this.input.pressed("Space")) console.log("press", ++presses);
    if (this.input.pressed("KeyX")) throw new Error("boom");
    while (this.input.down("KeyL"));
  }
}`;
const HEAD = 'import { assert, play, test } from "diorama/testing";';
const withTests = (files) =>
  makeProject({
    "counter.ts": counter,
    "tests/scene.test.ts": `${HEAD} test("empty", () => {});`,
    ...mainScene({ a: { name: "A", scripts: [{ source: { asset: "counter.ts" } }] } }),
    ...files,
  });

test("failures name their file and line, and each test has fresh module variables", () => {
  const project = withTests({
    "a.test.ts": `${HEAD} import { presses } from "./counter.ts";
for (const name of ["once", "again"]) test(name, async () => { await (await play()).tap("Space"); assert.equal(presses, 1); });
test("wrong", async () => { await (await play()).tap("Space"); assert.equal(presses, 2); });
test("throws", async () => (await play()).tap("KeyX"));
test("other scene", async () => assert((await play({ scene: "other.scene" })).entity("B")));
test("missing", async () => { (await play()).entity("B"); });`,
    "other.scene": { version: 1, entities: { b: { name: "B" } } },
    "stale.replay": { version: 1, ticks: 9, checksums: "- - 00000000" },
  });
  const { status, json } = diorama("test", project, "--json");
  expect(status).toBe(1);
  expect(json.tests).toMatchObject([
    { name: "once", status: "passed" },
    { name: "again", status: "passed" },
    { name: "wrong", status: "failed", problem: { path: "a.test.ts", line: 3 }, logs: ["press 1"] },
    { name: "throws", problem: { path: "counter.ts", line: 6, message: expect.stringContaining("boom") } },
    { name: "other scene", status: "passed" },
    { name: "missing", problem: { line: 6, message: expect.stringContaining('no entity matches "B"') } },
    { problem: { path: "stale.replay", message: expect.stringContaining("between ticks 1 and 3") } },
    { name: "empty", status: "passed" },
  ]);
});

test("a file that is stuck in a loop is stopped", () => {
  const project = withTests({ "a.test.ts": `${HEAD}\ntest("loops", async () => (await play()).tap("KeyL"));` });
  const { status, stderr } = diorama("test", project, "--timeout", "1", "--only", "a.test");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/a\.test\.ts: .*stuck in a loop/)]);
});

test("a test that is broken on disk runs once unsaved work mends it", async () => {
  const project = await Project.open(withTests({ "a.test.ts": "const = 1;" }));
  const overlay = new Overlay(project);
  overlay.add({ path: "a.test.ts", text: `${HEAD} test("mended", () => {});` });
  const { tests } = await testProject(new Library(project), { only: "a.test", overlay });
  expect(tests).toMatchObject([{ name: "mended", status: "passed" }]);
});

test("a script may export its class `as default`", () => {
  const script = `import { field, Script } from "diorama";
class Say extends Script({ word: field.string() }) { start() { console.log(this.word); } }
export { Say as default };`;
  const scene = mainScene({ a: { scripts: [{ source: { asset: "say.ts" }, fields: { word: "hello" } }] } });
  const { json } = diorama("run", makeProject({ "say.ts": script, ...scene }), "--ticks", "1", "--json");
  expect(json).toMatchObject({ logs: ["hello"], problems: [] });
});
