import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { AnimationMixer, LoopOnce, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { beforeAll, describe, expect, test } from "vitest";
import { advance, importModels, instanceOf, mismatch, posedVertices } from "../../../../test-support/models.mjs";
import { hasSamples, SAMPLES } from "../../../../test-support/projects.mjs";

const FACTS = hasSamples ? Object.entries(JSON.parse(readFileSync(join(SAMPLES, "expected.json"), "utf8"))) : [];
const MODELS = FACTS.filter(([, { type }]) => ["gltf", "fbx", "obj", "dae", "stl", "ply"].includes(type));
const isOld = ({ type, version }) => type === "fbx" && version < 7000;

/** The take and the second that each posed reference shows. Its name has the frame, and Maya's takes start at 1. */
const POSES = {
  "fbx/blender_279_sausage_base_0.obj": ["Skeleton|Base", 0],
  "fbx/max_transformed_skin_5.obj": ["Take 001", 5 / 30],
  "fbx/maya_blend_inbetween_1.obj": ["Take 001", 0],
  "fbx/maya_game_sausage_wiggle_10.obj": ["wiggle", 9 / 24],
  "fbx/maya_kenney_character_4.obj": ["Take 001", 4 / 24],
};

/** three's loader needs a page for images and Draco, so it gets the file without either. */
async function loadInThree(path) {
  const io = new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ "draco3d.decoder": await draco.createDecoderModule() });
  const document = await io.read(join(SAMPLES, path));
  for (const texture of document.getRoot().listTextures()) texture.dispose();
  const [buffer, ...others] = document.getRoot().listBuffers();
  for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
  for (const other of others) other.dispose();
  document.disposeExtension("KHR_draco_mesh_compression");
  return new GLTFLoader().parseAsync(Uint8Array.from(await io.writeBinary(document)).buffer, "");
}

function verticesInThree(scene) {
  const points = [];
  scene.updateMatrixWorld(true);
  scene.traverse((mesh) => {
    for (const at of mesh.isMesh
      ? new Set(mesh.geometry.index?.array ?? Array(mesh.geometry.attributes.position.count).keys())
      : []) {
      points.push(mesh.getVertexPosition(at, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray());
    }
  });
  return points;
}

describe.skipIf(!hasSamples)("the sample models", () => {
  let project: Awaited<ReturnType<typeof importModels>>;
  beforeAll(async () => {
    project = await importModels({}, ["fbx", "gltf", "kit", "obj", "other-models"]);
  });

  const playing = (path, take) => {
    const animator = { clip: { asset: `${project.file(path).id}#clip/${take}` }, loop: "off" };
    return project.game({ model: instanceOf(path, take ? { animator } : {}) });
  };

  test.for(MODELS)("%s has its expected facts", ([path, facts]) => {
    const { status, problems, info } = project.file(path);
    if (isOld(facts)) {
      expect(problems).toMatchObject([{ path, message: expect.stringMatching(/FBX 6.*Export it again/) }]);
      return;
    }
    expect(status).toBe("imported");
    if (facts.role === "asset") expect(problems).toEqual([]);
    const { reference } = facts;
    expect(info.triangles).toBe(
      facts.triangles ?? (reference?.partial ? undefined : reference?.triangles) ?? facts.storedTriangles,
    );
    if (facts.type === "gltf") expect(info).toMatchObject({ animations: facts.animations, skins: facts.skins });
    const metres = facts.unit === "centimeters" ? 0.01 : 1;
    for (const [side, corner] of Object.entries(facts.bbox ?? {})) {
      expect(info.bounds[side]).toEqual(corner.map((value) => expect.closeTo(value * metres, 4)));
    }
  });

  const compared = MODELS.filter(([, facts]) => facts.reference && !facts.reference.partial && !isOld(facts));
  test.for(compared)(
    "%s has the vertices of its reference, at rest or posed",
    async ([path, { reference, upAxis, unitScaleFactor }]) => {
      const [take, seconds] = reference.posed ? POSES[reference.path] : [];
      const game = playing(path, take);
      if (take) await advance(game.world.byId("model"), seconds);
      // Blender's references are in metres. The others keep the unit and axes of their FBX.
      const metres = posix.basename(path).startsWith("blender") ? 1 : unitScaleFactor / 100;
      const expected = [...readFileSync(join(SAMPLES, reference.path), "utf8").matchAll(/^v\s+(\S+)\s+(\S+)\s+(\S+)/gm)]
        .map((line) => line.slice(1).map((value) => Number(value) * metres))
        .map(([x, y, z]) => (upAxis === "Z" ? [x, z, -y] : [x, y, z]));
      // Maya leaves weights under a thousandth out of the FBX, but not out of the reference.
      expect(mismatch(expected, await posedVertices(game))).toBeLessThan(1e-3);
    },
  );

  const animated = MODELS.filter(([, { animations }]) => animations > 0);
  test.for(animated)("%s is posed as three.js poses it", async ([path]) => {
    for (const [index, { name, duration }] of project.file(path).info.takes.entries()) {
      const { scene, animations } = await loadInThree(path);
      const mixer = new AnimationMixer(scene);
      Object.assign(mixer.clipAction(animations[index]).setLoop(LoopOnce).play(), { clampWhenFinished: true });
      const game = playing(path, name);
      for (const share of [0, 0.13, 0.24, 0.2, 0.36, 0.2]) {
        mixer.update(share * duration);
        await advance(game.world.byId("model"), share * duration);
        // three leaves quaternions as the file rounds them, and SimpleSkin's have three digits.
        expect(mismatch(verticesInThree(scene), await posedVertices(game)), `${name} at ${mixer.time}`).toBeLessThan(
          2e-4,
        );
      }
      expect(game.reported).toEqual([]);
    }
  });
});
