import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.mjs";
import { diorama, exportHtml, mainScene, makeProject } from "../../test-support/projects.mjs";

const filesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name, parentPath }) => [name, readFileSync(join(parentPath, name), "utf8")]);

test("the engine uses none of three's stock materials, whose shaders builds leave out", () => {
  const users = filesIn("engine").filter(([, text]) =>
    /\b(Mesh|Line|Points|Sprite|Shadow)[A-Za-z]*Material\(/.test(text),
  );
  expect(users.map(([name]) => name)).toEqual([]);
});

test("a build holds only the built-in programs that it reaches, and no linker", () => {
  const pageWith = (material, camera) => {
    const thing = { components: { mesh: {}, material: { material: { asset: "a.material" } } } };
    const scene = mainScene({ thing, camera: { components: { camera: {}, ...camera } } });
    return readFileSync(exportHtml(makeProject({ ...scene, "a.material": { version: 1, ...material } })), "utf8");
  };
  const marks = ["metallicRoughnessMap", "bloomThreshold", "#include <diorama/", "RE_Direct_Physical"];
  const marksIn = (page) => marks.filter((mark) => page.includes(mark));
  expect(marksIn(pageWith({}, {}))).toEqual([]);
  expect(marksIn(pageWith({ program: { asset: "builtin/pbr" } }, { post: {} }))).toEqual(marks.slice(0, 2));
}, 60_000);

test("the shader templates work when copied as they are, and the projects that use them have the same code", () => {
  const templates = filesIn("assets/shader-templates");
  const { json } = diorama("check", makeProject(Object.fromEntries(templates)), "--json");
  expect(json.problems).toEqual([]);
  const isCode = ([name]) => /\.(vert|frag)$/.test(name);
  const used = ["shaders", "2d"].flatMap((name) => filesIn(`assets/templates/${name}/assets`));
  expect(Object.fromEntries(used.filter(isCode))).toEqual(Object.fromEntries(templates.filter(isCode)));
}, 60_000);
