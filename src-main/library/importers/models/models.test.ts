import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Document, NodeIO } from "@gltf-transform/core";
import { EXTTextureWebP } from "@gltf-transform/extensions";
import { Transformer } from "@napi-rs/image";
import { describe, expect, test } from "vitest";
import { Material, Mesh } from "../../../../engine/index.ts";
import { RigidPhysics } from "../../../../engine/physics/rigid/rigid.ts";
import { unpackMesh } from "../../../../engine/render/mesh-format.ts";
import { makeFigure } from "../../../../test-support/figure.mjs";
import { CUBE_OBJ, collada, fbx } from "../../../../test-support/model-files.mjs";
import { advance, importModels, instanceOf } from "../../../../test-support/models.mjs";
import { diorama, writeAssets } from "../../../../test-support/projects.mjs";

const image = (...pixels) => Transformer.fromRgbaPixels(Uint8Array.from(pixels.flat()), pixels.length, 1);
const PNG = await image([255, 0, 0, 255]).png();
const sizeOf = ({ info: { bounds } }) => bounds.max.map((high, axis) => Number((high - bounds.min[axis]).toFixed(5)));

/** A triangle for each thing, as wide as its number, with a material and an animation. */
function things(widths, { named = true, edit = () => {} } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, numbers) =>
    document.createAccessor("", buffer).setType(type).setArray(Float32Array.from(numbers));
  const scene = document.createScene();
  for (const width of widths) {
    const name = (kind) => (named ? `${kind} ${width}` : "");
    const material = document.createMaterial(name("Paint")).setRoughnessFactor(width / 10);
    const primitive = document
      .createPrimitive()
      .setAttribute("POSITION", accessor("VEC3", [0, 0, 0, width, 0, 0, 0, 1, 0]));
    const node = document
      .createNode(name("Thing"))
      .setMesh(document.createMesh(name("Shape")).addPrimitive(primitive.setMaterial(material)));
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor("SCALAR", [0, width]))
      .setOutput(accessor("VEC3", [0, 0, 0, 1, 1, 1]));
    const channel = document
      .createAnimationChannel()
      .setTargetNode(node)
      .setTargetPath("translation")
      .setSampler(sampler);
    document.createAnimation(name("Move")).addSampler(sampler).addChannel(channel);
    scene.addChild(node);
  }
  edit(document);
  return new NodeIO().registerExtensions([EXTTextureWebP]).writeBinary(document);
}

describe("a model that is exported again", () => {
  test.for([true, false])("keeps its ids and overrides when its parts are reordered (named: %s)", async (named) => {
    const project = await importModels({ "set.glb": await things([1, 2, 3], { named }) });
    const meanings = () =>
      Object.fromEntries(
        project
          .file("set.glb")
          .assets.slice(1)
          .map(({ id, data }) => [id, data.bounds?.max[0] ?? data.uniforms?.roughness ?? data.duration]),
      );
    const [inner] = Object.keys(project.asset("set.glb").data.entities);
    const overridden = () => {
      const game = project.game({ set: instanceOf("set.glb", {}, { overrides: { [inner]: { enabled: false } } }) });
      return [...game.store(Mesh).rows]
        .filter(([{ enabled }]) => !enabled)
        .map(([, { mesh }]) => project.asset(mesh).data.bounds.max[0]);
    };
    const before = meanings();
    expect(Object.keys(before)).toHaveLength(9);
    expect(overridden()).toEqual([1]);
    await project.write({ "set.glb": await things([3, 1, 2], { named }) });
    expect(meanings()).toEqual(before);
    expect(overridden()).toEqual([1]);
  });

  const renaming = (names, more = () => {}) => ({
    edit(document) {
      const root = document.getRoot();
      for (const part of [...root.listMeshes(), ...root.listMaterials()])
        part.setName(names[part.getName()] ?? part.getName());
      more(root);
    },
  });

  test("keeps the ids of a renamed mesh and material, through later edits and in a copy", async () => {
    const project = await importModels({ "set.glb": await things([1, 2]), "gold.material": { version: 1 } });
    const gold = { asset: project.asset("gold.material").id };
    await project.setSettings("set.glb", { materials: { "Paint 2": gold } });
    const idsOf = (...parts) => parts.map((part) => project.asset(`set.glb#${part}`).id);
    const before = idsOf("mesh/Shape 1", "material/Paint 1");
    const names = { "Shape 1": "Roof", "Paint 1": "Tiles", "Paint 2": "Trim" };
    await project.write({ "set.glb": await things([2, 1], renaming(names)) });
    expect(idsOf("mesh/Roof", "material/Tiles")).toEqual(before);

    // Its contents change, and a newcomer takes its first name.
    const repaint = (root) => root.listMaterials()[0].setRoughnessFactor(0.9);
    await project.write({ "set.glb": await things([1, 2, 3], renaming({ ...names, "Shape 3": "Shape 1" }, repaint)) });
    expect(idsOf("mesh/Roof", "material/Tiles")).toEqual(before);
    expect(project.asset("set.glb#mesh/Shape 1").data.bounds.max[0]).toBe(3);
    const { world } = project.game({ set: instanceOf("set.glb") });
    expect(world.byId("set/Thing 2").get(Material).material).toEqual(gold);
    expect(world.byId("set/Thing 1").get(Mesh).mesh).toEqual({ asset: before[0], path: "set.glb#mesh/Roof" });

    for (const end of ["", ".meta"])
      cpSync(join(project.folder, `assets/set.glb${end}`), join(project.folder, `assets/copy.glb${end}`));
    await project.write({});
    expect(project.asset("copy.glb#mesh/Roof").id).toBe(`${project.file("copy.glb").id}#mesh/Shape 1`);
  });

  test("follows a rename in a clone that has no cache", async () => {
    const project = await importModels({ "set.glb": await things([1, 2]) });
    const mesh = { asset: project.asset("set.glb#mesh/Shape 1").id };
    const scene = { version: 1, entities: { a: { components: { mesh: { mesh } } } } };
    rmSync(join(project.folder, "library"), { recursive: true });
    writeAssets(project.folder, { "set.glb": await things([1, 2], renaming({ "Shape 1": "Roof" })), "a.scene": scene });
    expect(diorama("check", project.folder, "--json").json.problems).toEqual([]);
  });

  test("does not guess between two alike that are renamed at once", async () => {
    const alike = (root) => root.listMaterials().map((material) => material.setRoughnessFactor(1));
    const project = await importModels({ "set.glb": await things([1, 2], renaming({}, alike)) });
    await project.write({ "set.glb": await things([1, 2], renaming({ "Paint 1": "B", "Paint 2": "A" }, alike)) });
    expect(project.file("set.glb").info.materials).toEqual(["A", "B"]);
  });

  test("keeps a remapped material", async () => {
    const project = await importModels({ "set.glb": await things([1, 2]), "gold.material": { version: 1 } });
    const gold = { asset: project.asset("gold.material").id };
    await project.setSettings("set.glb", { materials: { "Paint 2": gold } });
    await project.write({ "set.glb": await things([4, 2, 1]) });
    const { world } = project.game({ set: instanceOf("set.glb") });
    expect(world.byId("set/Thing 2").get(Material).material).toEqual(gold);
    expect(world.byId("set/Thing 1").get(Material).material.path).toBe("set.glb#material/Paint 1");
  });
});

test("a figure one metre tall stands upright and one metre tall, whatever its unit and up axis", async () => {
  const files = {
    "centimetres.fbx": fbx({ unit: 1, tip: [0, 100, 0] }),
    "inches-z.fbx": fbx({ unit: 2.54, up: 2, tip: [0, 0, 100 / 2.54] }),
    "centimetres-z.dae": collada({ unit: 0.01, up: "Z_UP", tip: [0, 0, 100] }),
    "centimetres.obj": "# This file uses centimeters as units\nv 0 0 0\nv 1 0 0\nv 0 100 0\nf 1 2 3",
  };
  const project = await importModels(files);
  for (const path of Object.keys(files)) {
    expect(project.file(path).info.bounds.max.slice(1), path).toEqual([expect.closeTo(1, 5), expect.closeTo(0, 5)]);
  }
});

test.for(["tristrips", "trifans"])("COLLADA's %s become triangles", async (kind) => {
  const project = await importModels({
    "a.dae": collada().replaceAll("triangles", kind).replace("<p>0 1 2", "<p>0 1 2 0</p><p>2 1 0"),
  });
  expect(project.file("a.dae").info.triangles).toBe(3);
});

describe("textures", () => {
  const textured = (name, lines) => ({
    [`models/${name}.obj`]: `mtllib ${name}.mtl\nusemtl Paint\n${CUBE_OBJ}`,
    [`models/${name}.mtl`]: `newmtl Paint\n${lines}\n`,
  });

  test("are found however their paths are spelt, and a missing one is named", async () => {
    const spellings = [
      ["my maps/old wood.png", "models/my maps/old wood.png"],
      ['"my maps/old wood.png"', "models/my maps/old wood.png"],
      ["-s 2 2 1 my maps\\old wood.png", "models/my maps/old wood.png"],
      ["my%20maps/old%20wood.png", "models/my maps/old wood.png"],
      ["MY MAPS/Old Wood.PNG", "models/my maps/old wood.png"],
      ["100% oak.png", "models/100% oak.png"],
      ["дерево 木.png", "models/дерево 木.png"],
      ["C:\\Users\\artist\\Desktop\\bark.png", "textures/bark.png"],
      ["/home/artist/bark.png", "textures/bark.png"],
    ];
    const project = await importModels({
      ...Object.assign({}, ...spellings.map(([spelt], at) => textured(at, `map_Kd ${spelt}`))),
      ...Object.fromEntries(spellings.map(([, path]) => [path, PNG])),
      ...textured("lost", "map_Kd nowhere.png"),
    });
    const mapOf = (name) =>
      project.asset(project.asset(`models/${name}.obj#material/Paint`).data.uniforms.albedoMap)?.path;
    expect(spellings.map((_, at) => mapOf(at))).toEqual(spellings.map(([, path]) => path));
    expect(project.file("models/lost.obj")).toMatchObject({
      status: "imported",
      problems: [{ severity: "warning", message: expect.stringContaining("nowhere.png") }],
    });
    await project.write({ "nowhere.png": PNG });
    expect(mapOf("lost")).toBe("nowhere.png");
  });

  test("are never read from outside the project", async () => {
    const project = await importModels({ "../../outside.png": PNG, ...textured("up", "map_Kd ../../../outside.png") });
    expect(readFileSync(join(project.folder, "..", "outside.png"))).toEqual(PNG);
    expect(project.file("models/up.obj").problems).toMatchObject([
      { message: expect.stringMatching(/outside.png is not in the project/) },
    ]);
  });

  test("may be embedded as WebP", async () => {
    const webp = await image([0, 0, 255, 255], [0, 255, 0, 255]).webpLossless();
    const edit = (document) => {
      document.createExtension(EXTTextureWebP).setRequired(true);
      document
        .getRoot()
        .listMaterials()[0]
        .setBaseColorTexture(document.createTexture("Stripes").setMimeType("image/webp").setImage(webp));
    };
    const project = await importModels({ "a.glb": await things([1], { edit }) });
    expect(project.asset(project.asset("a.glb#material/Paint 1").data.uniforms.albedoMap).data).toMatchObject({
      width: 2,
      height: 1,
    });
  });

  test("of opacity cut holes if they are black and white, and blend if they are grey", async () => {
    const project = await importModels({
      ...textured("leaf", "map_d leaf.png"),
      ...textured("veil", "map_d veil.png"),
      "leaf.png": await image([0, 0, 0, 255], [255, 255, 255, 255]).png(),
      "veil.png": await image([128, 128, 128, 255]).png(),
    });
    const [leaf, veil] = ["leaf", "veil"].map((name) => project.asset(`models/${name}.obj#material/Paint`).data);
    expect([leaf.blend, leaf.uniforms.alphaCutoff > 0, veil.blend, veil.uniforms.alphaCutoff]).toEqual([
      "opaque",
      true,
      "alpha",
      undefined,
    ]);
  });
});

describe("import settings", () => {
  test("scale and turn a model, and decide its normals, with tangents to match", async () => {
    const project = await importModels({ "cube.obj": CUBE_OBJ.replace(/^v (\S+) 1/gm, "v $1 3") });
    const attributesWith = async (settings) => {
      await project.setSettings("cube.obj", settings);
      const mesh = project.asset("cube.obj#mesh/Mesh");
      return unpackMesh(mesh.data, await project.bytesOf(mesh)).attributes;
    };
    const { normal, tangent } = await attributesWith({ scale: 2, upAxis: "z", optimize: false });
    expect(sizeOf(project.file("cube.obj"))).toEqual([2, 2, 6]);
    expect(new Set(normal.array.map(Math.abs))).toEqual(new Set([0, 1]));
    for (let at = 0; at < 24; at++) {
      const [across, out] = [tangent.array.subarray(at * 4, at * 4 + 3), normal.array.subarray(at * 3)];
      expect([Math.hypot(...across), across.reduce((sum, part, axis) => sum + part * out[axis], 0)]).toEqual([
        expect.closeTo(1),
        expect.closeTo(0),
      ]);
    }
    const smooth = await attributesWith({ normals: "smooth", smoothingAngle: 180 });
    expect(smooth.normal.array.every((part) => part !== 0)).toBe(true);
  });

  test.for([
    ["box", "arcade", 1],
    ["hull", "rigid", 1],
    ["mesh", "rigid", 0],
  ])("generate %s colliders that stop a ball on the %s back end", async ([colliders, backend, top]) => {
    const tray = CUBE_OBJ.replace(/^f 4.*$/m, "");
    const project = await importModels({ "tray.obj": tray });
    await project.setSettings("tray.obj", { colliders });
    const ball = {
      transform: { position: [0.5, 3, 0.5] },
      collider: { shapes: [{ type: "sphere", radius: 0.2 }] },
      body: {},
    };
    const options = { settings: { physics: { backend } }, features: backend === "rigid" ? [RigidPhysics] : [] };
    const game = project.game({ tray: instanceOf("tray.obj"), ball: { components: ball } }, options);
    await game.stepTo(120);
    expect(game.world.byId("ball").transform.position.y).toBeCloseTo(top + 0.2, 1);
  });

  test("name, trim, loop and cut clips, take out root motion, and leave ids alone", async () => {
    const project = await importModels({ "figure.glb": await makeFigure({ gaits: ["Walk", "Run"] }) });
    const { id } = project.asset("figure.glb#clip/Walk");
    const half = { take: "Walk", name: "Stride", start: 0.5, loop: false, events: [{ at: 0.1, name: "step" }] };
    await project.setSettings("figure.glb", {
      clips: [half, { take: "Walk", id: "2", name: "Treadmill", rootMotion: false }],
    });
    expect(project.asset(id).data).toMatchObject({ name: "Stride", duration: 0.5, loop: false, events: half.events });
    const travelOf = async (asset) => {
      const game = project.game({ hero: instanceOf("figure.glb", { animator: { clip: { asset } } }) });
      await advance(game.world.byId("hero"), 0.25);
      expect(game.reported).toEqual([]);
      return game.world.byId("hero/Hips").transform.worldPosition.z;
    };
    expect(await travelOf("figure.glb#clip/Stride")).toBeCloseTo(1.125);
    expect(await travelOf("figure.glb#clip/Treadmill")).toBeCloseTo(0);
  });
});

test("an FBX of a skeleton and one take, as Mixamo gives them, is a clip named after the file", async () => {
  const project = await importModels({
    "Silly Dancing.fbx": fbx({ take: "mixamo.com" }),
    "figure.glb": await makeFigure({ gaits: [] }),
  });
  expect(project.file("Silly Dancing.fbx").assets).toMatchObject([
    { kind: "clip", data: { name: "Silly Dancing", duration: 1 } },
  ]);
  const game = project.game({ hero: instanceOf("figure.glb", { animator: { clip: { asset: "Silly Dancing.fbx" } } }) });
  await advance(game.world.byId("hero"), 0.5);
  expect(game.world.byId("hero/Hips").transform.worldPosition.toJSON()).toEqual(
    [0, 1, 1].map((value) => expect.closeTo(value, 4)),
  );
});
