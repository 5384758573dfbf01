import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diorama, mainScene, makeProject, tempFolder } from "../../test-support/projects.mjs";

test("the starter is clean", () => {
  expect(diorama("check", makeProject({}, "starter"), "--json")).toMatchObject({ status: 0, json: { problems: [] } });
});

test("every fault is reported with its file and line, whether or not the start scene reaches it", () => {
  const script = (imports) =>
    `import { field, Script } from "diorama";\n${imports}\nexport default class extends Script({ speed: field.number(), aim: field.entity() }) {}`;
  const wearing = (material) => ({ components: { mesh: {}, material: { material } } });
  const project = makeProject({
    ...mainScene({
      a: wearing({ asset: "lost-id", path: "lost.material" }),
      b: wearing({ asset: "notes.txt" }),
      c: { scripts: [{ source: { asset: "good.ts" }, fields: { speed: "fast", aim: { entity: "nobody" } } }] },
    }),
    "good.ts": script(""),
    "imports.ts": script('import { help } from "./nowhere.ts"; help();'),
    "typo.ts": "const a = 1;\nconst = 2;\n",
    "notes.txt": "notes",
    "conflict.txt": "a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> topic\n",
    "loose.frag": "out vec4 fragColor;\nvoid main() { fragColor = vec4(1.0 }\n",
    "a.program": { version: 1, fragment: [{ asset: "gone.frag" }] },
    "self.prefab": { version: 1, entities: { a: { prefab: { asset: "self.prefab" } } } },
    "gone.png.meta": { version: 1, id: "x", path: "gone.png" },
  });
  const { status, json } = diorama("check", project, "--json");
  const lineOf = ({ path, line }) => line && readFileSync(join(project, "assets", path), "utf8").split("\n")[line - 1];
  const found = (path, text, cause) => [path, text && expect.stringContaining(text), expect.stringContaining(cause)];
  expect(status).toBe(1);
  expect(json.problems.map((problem) => [problem.path, lineOf(problem), problem.message])).toEqual([
    found("a.program", "gone.frag", "gone.frag is missing"),
    found("conflict.txt", "<<<<<<<", "Merge conflict"),
    found("gone.png.meta", undefined, "file is missing"),
    found("imports.ts", "nowhere", "nowhere"),
    found("loose.frag", "vec4(1.0 }", "Syntax error"),
    found("scenes/main.scene", "lost-id", "lost.material, which is missing"),
    found("scenes/main.scene", '"material"', "notes.txt is: data"),
    found("scenes/main.scene", "fast", "must be a number"),
    found("scenes/main.scene", '"aim"', 'no entity "nobody"'),
    found("self.prefab", undefined, "cannot contain itself"),
    found("typo.ts", "const = 2", "Unexpected"),
  ]);
});

test("damaged rows of tiles are reported on their lines", () => {
  const rows = { "y=3": "@0 1 2*x", "y=2": "@0 grsas*4", row: "@0 1", "y=0": "@0 grass*4 3" };
  const tilemap = { tileset: { asset: "images/tiles.png" }, rows };
  const project = makeProject({ "broken.scene": { version: 1, entities: { a: { components: { tilemap } } } } }, "2d");
  const { status, json } = diorama("check", project, "--json");
  const lines = readFileSync(join(project, "assets", "broken.scene"), "utf8").split("\n");
  expect(status).toBe(1);
  expect(json.problems.map(({ line, message }) => [lines[line - 1].split('"')[1], message])).toEqual([
    ["y=3", expect.stringContaining('"2*x" has no whole count')],
    ["y=2", expect.stringMatching(/no terrain "grsas".*"grass"/)],
    ["row", expect.stringContaining("A row is written")],
  ]);
});

test("type errors are warnings on their lines, with the types of other scripts and of packages", () => {
  const outside = join(tempFolder(), "outside.ts");
  writeFileSync(outside, 'export type Word = "private";');
  const project = makeProject({
    "lib/twice.ts": "export const twice = (n: number): number => n * 2;",
    "levels.json": [1, 2],
    "wrong.ts": `import { Vec3 } from "diorama";
import { greet } from "greeter";
import levels from "./levels.json";
import { twice } from "./lib/twice.ts";
import type { Word } from ${JSON.stringify(outside)};
new Vec3("x");
twice(true);
greet(levels.length, 2);
export const word: Word = "other";`,
    "../node_modules/greeter/index.js": "export const greet = () => {};",
    "../node_modules/greeter/index.d.ts": "export function greet(times: number): void;",
    "../package.json": { dependencies: { greeter: "1" } },
  });
  const warning = (line, cause) => ({
    severity: "warning",
    path: "wrong.ts",
    line,
    message: expect.stringContaining(cause),
  });
  const { status, json } = diorama("check", project, "--json");
  expect([status, json.problems]).toEqual([
    0,
    [
      warning(5, "Cannot find module"),
      warning(6, "'string'"),
      warning(7, "'boolean'"),
      warning(8, "Expected 1 arguments"),
    ],
  ]);
});
