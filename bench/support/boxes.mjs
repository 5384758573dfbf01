import { Document, NodeIO } from "@gltf-transform/core";
import { BoxGeometry } from "three";
import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { COLORS, FIELD_OF_VIEW, MESH_SIZES, SCENES, SUN_ROTATION } from "./box-scenes.mjs";
import { expectSameCoverage, exportSite, peerSite, timeFrames } from "./pages.mjs";

const SCRIPT = `import { field, Script } from "diorama";

export default class Move extends Script({ phase: field.number() }) {
  update(dt: number): void {
    this.transform.position.y = Math.sin(this.game.time * 2 + this.phase);
    this.transform.rotation.x += 40 * dt;
    this.transform.rotation.y += 90 * dt;
  }
}`;

function boxesModel() {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const accessor = (type, { array }) => document.createAccessor("", buffer).setType(type).setArray(array);
  for (const [index, size] of MESH_SIZES.entries()) {
    const { attributes, index: corners } = new BoxGeometry(...size);
    const primitive = document
      .createPrimitive()
      .setAttribute("POSITION", accessor("VEC3", attributes.position))
      .setAttribute("NORMAL", accessor("VEC3", attributes.normal))
      .setIndices(accessor("SCALAR", corners));
    scene.addChild(document.createNode().setMesh(document.createMesh(`box${index}`).addPrimitive(primitive)));
  }
  return new NodeIO().writeBinary(document);
}

export async function boxesProject(name) {
  const { camera, parents, boxes } = SCENES[name]();
  const entities = {
    camera: {
      components: {
        transform: { position: camera.position, rotation: [camera.pitch, 0, 0] },
        camera: { fov: FIELD_OF_VIEW, far: camera.far, background: "color" },
      },
    },
    sun: { components: { transform: { rotation: SUN_ROTATION }, light: { shadows: false } } },
  };
  for (const [index, position] of parents.entries())
    entities[`parent${index}`] = { components: { transform: { position } } };
  for (const [index, { parent, position, mesh, material, phase, moves }] of boxes.entries()) {
    entities[`box${index}`] = {
      parent: parent === undefined ? undefined : `parent${parent}`,
      components: {
        transform: { position },
        mesh: { mesh: { asset: `boxes.glb#mesh/box${mesh}` } },
        material: { material: { asset: `${material}.material` } },
      },
      scripts: moves ? [{ source: { asset: "move.ts" }, fields: { phase } }] : undefined,
    };
  }
  const materials = COLORS.map((albedo, index) => [`${index}.material`, { version: 1, uniforms: { albedo } }]);
  return makeProject({
    ...mainScene(entities),
    ...Object.fromEntries(materials),
    "move.ts": SCRIPT,
    "boxes.glb": await boxesModel(),
  });
}

/** Times one of the box scenes in Diorama, as an ordinary export, and in each peer. */
export async function timeBoxes(browser, name) {
  const ours = await timeFrames(browser, exportSite(await boxesProject(name)));
  const playCanvas = await peerSite("boxes-playcanvas.mjs");
  const peers = {
    "three.js": await timeFrames(browser, await peerSite("boxes-three.mjs"), `scene=${name}`),
    PlayCanvas: await timeFrames(browser, playCanvas, `scene=${name}`),
    "PlayCanvas with batch groups": await timeFrames(browser, playCanvas, `scene=${name}&batched`),
  };
  for (const [peer, { picture }] of Object.entries(peers)) expectSameCoverage(ours.picture, picture, peer);
  return { ours, peers };
}
