import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeFigure } from "../../../../test-support/figure.mjs";
import { CUBE_OBJ, collada, fbx, PLY, STL } from "../../../../test-support/model-files.mjs";
import { importModels } from "../../../../test-support/models.mjs";

const TRIANGLE = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer).toString("base64");

function gltf(changes = {}) {
  return JSON.stringify(
    {
      asset: { version: "2.0" },
      buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${TRIANGLE}` }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      nodes: [{ mesh: 0 }],
      scenes: [{ nodes: [0] }],
      ...changes,
    },
    null,
    1,
  );
}

const TEXTS = { "a.gltf": gltf(), "a.fbx": fbx(), "a.dae": collada(), "a.obj": CUBE_OBJ, "a.stl": STL, "a.ply": PLY };
const WHOLE = { ...TEXTS, "a.glb": await makeFigure({ gaits: [] }) };
const each = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path, change(content)]));

function expectRefusal(project, path, cause) {
  expect(project.file(path), path).toMatchObject({
    status: "failed",
    problems: [{ path, message: expect.stringMatching(cause) }],
  });
}

test("a model that is cut short, empty, something else or a Git LFS pointer fails alone and keeps its .meta", async () => {
  const project = await importModels({ ...WHOLE, "sound.obj": CUBE_OBJ });
  const metas = () =>
    Object.keys(WHOLE).map((path) => readFileSync(join(project.folder, "assets", `${path}.meta`), "utf8"));
  const before = metas();
  const damages = [
    [(content) => content.slice(0, content === CUBE_OBJ ? 20 : content.length - 6), /cut short|end/i],
    [() => "", /empty/],
    [() => "<!doctype html><title>Not found</title>", /is not an? /],
    [() => `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 1234\n`, /Git LFS/],
  ];
  for (const [damage, cause] of damages) {
    await project.write(each(WHOLE, damage));
    for (const path of Object.keys(WHOLE)) expectRefusal(project, path, cause);
    expect(project.file("sound.obj").problems).toEqual([]);
    expect(metas()).toEqual(before);
  }
});

test("a text model saved on Windows gives what the clean file gives", async () => {
  const project = await importModels(TEXTS);
  const results = () => Object.keys(TEXTS).map((path) => [project.file(path).problems, project.file(path).assets]);
  const clean = results();
  expect(clean.flatMap(([problems]) => problems)).toEqual([]);
  await project.write(each(TEXTS, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`));
  expect(results()).toEqual(clean);
});

test("a model that contradicts itself, or passes a limit, is refused with the cause", async () => {
  const chain = Array.from({ length: 600 }, (_, at) => (at < 599 ? { children: [at + 1] } : {}));
  const cases = {
    "deep.gltf": [gltf({ nodes: chain }), /512 levels of nesting/],
    "loop.gltf": [gltf({ nodes: [{ children: [1] }, { children: [0] }] }), /damaged/],
    "vast.gltf": [gltf({ accessors: [{ componentType: 5126, count: 1e9, type: "VEC3" }] }), /limit/],
    "overrun.gltf": [gltf({ bufferViews: [{ buffer: 0, byteLength: 12 }] }), /outside its buffer/],
    "far.gltf": [
      gltf({ buffers: [{ byteLength: 36, uri: "../../elsewhere.bin" }] }),
      /elsewhere.bin, which is not in the project/,
    ],
    "old.gltf": [gltf({ asset: { version: "1.0" } }), /glTF 2/],
    "novel.gltf": [gltf({ extensionsRequired: ["ACME_magic"] }), /ACME_magic/],
    "deep.fbx": [`FBXVersion: 7400\n${"A: {".repeat(600)}`, /levels of nesting/],
    "old.fbx": [fbx().replace("7400", "6100"), /FBX 6.1.*Export it again/],
    "stray.fbx": [fbx().replace("0,1,-3", "0,1,-9"), /does not exist/],
    "stray.obj": [`${CUBE_OBJ}f 1 2 99`, /does not exist/],
    "deep.dae": [
      collada().replace(/<node.*<\/node>/, "<node>".repeat(5000) + "</node>".repeat(5000)),
      /levels of nesting/,
    ],
    "vast.ply": [PLY.replace("vertex 3", "vertex 2000000000"), /cut short/],
  };
  const project = await importModels(each(cases, ([content]) => content));
  for (const [path, [, cause]] of Object.entries(cases)) expectRefusal(project, path, cause);
});
