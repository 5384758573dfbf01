import { Document, NodeIO } from "@gltf-transform/core";
import { BoxGeometry } from "three";
import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { FIELD_OF_VIEW, SPAWN_LIFE, SUN_ROTATION, sceneOf } from "./box-scenes.mjs";
import { expectSameCoverage, exportSite, peerSite, timeFrames } from "./pages.mjs";

const SCRIPT = `import { field, Script } from "diorama";

export default class Move extends Script({ phase: field.number() }) {
  update(dt: number): void {
    this.transform.position.y = Math.sin(this.game.time * 2 + this.phase);
    this.transform.rotation.x += 40 * dt;
    this.transform.rotation.y += 90 * dt;
  }
}`;

const TURN = `import { Script } from "diorama";

export default class Turn extends Script() {
  update(dt: number): void {
    this.transform.rotation.y += 20 * dt;
  }
}`;

const SPAWNER = `import { type Entity, field, Script, spawn } from "diorama";

export default class Spawner extends Script({ count: field.number(), box: field.asset("prefab") }) {
  alive: Entity[] = [];
  made = 0;

  update(): void {
    for (let i = 0; i < this.count; i++) {
      const cell = this.made++ % 2025;
      const box = spawn(this, this.box);
      box.transform.position.set(((cell % 45) - 22.5) * 2, 0, (Math.floor(cell / 45) - 22.5) * 2);
      if (this.alive.push(box) > this.count * ${SPAWN_LIFE}) this.alive.shift()?.destroy();
    }
  }
}`;

function boxesModel(sizes) {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const accessor = (type, { array }) => document.createAccessor("", buffer).setType(type).setArray(array);
  for (const [index, size] of sizes.entries()) {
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
  const { camera, parents, parentsTurn, boxes, sizes, colors, opacity, shadows, spawns } = sceneOf(name);
  const entities = {
    camera: {
      components: {
        transform: { position: camera.position, rotation: [camera.pitch, 0, 0] },
        camera: { fov: FIELD_OF_VIEW, far: camera.far, background: "color" },
      },
    },
    sun: { components: { transform: { rotation: SUN_ROTATION }, light: { shadows, shadowDistance: 200 } } },
  };
  for (const [index, position] of parents.entries()) {
    const scripts = parentsTurn ? [{ source: { asset: "turn.ts" } }] : undefined;
    entities[`parent${index}`] = { components: { transform: { position } }, scripts };
  }
  const lookOf = (mesh, material, albedo) => ({
    mesh: { mesh: { asset: `boxes.glb#mesh/box${mesh}` } },
    material: { material: { asset: `${material}.material` }, uniforms: albedo && { albedo } },
  });
  if (spawns) {
    const fields = { count: spawns, box: { asset: "box.prefab" } };
    entities.spawner = { scripts: [{ source: { asset: "spawner.ts" }, fields }] };
  }
  for (const [index, { parent, position, mesh, material, color, phase, moves }] of boxes.entries()) {
    entities[`box${index}`] = {
      parent: parent === undefined ? undefined : `parent${parent}`,
      components: { transform: { position }, ...lookOf(mesh, material, color) },
      scripts: moves ? [{ source: { asset: "move.ts" }, fields: { phase } }] : undefined,
    };
  }
  const materials = colors.map((color, index) => {
    const albedo = color + Math.round(opacity * 255).toString(16);
    return [`${index}.material`, { version: 1, blend: opacity < 1 ? "alpha" : "opaque", uniforms: { albedo } }];
  });
  return makeProject({
    ...mainScene(entities),
    ...Object.fromEntries(materials),
    "move.ts": SCRIPT,
    "boxes.glb": await boxesModel(sizes),
    "turn.ts": TURN,
    "spawner.ts": SPAWNER,
    "box.prefab": { version: 1, entities: { box: { components: lookOf(0, 0) } } },
  });
}

/** Times one of the box scenes in Diorama, as an ordinary export, and in each peer. */
export async function timeBoxes(browser, name) {
  const sites = { ours: exportSite(await boxesProject(name)), three: await peerSite("boxes-three.mjs") };
  const ours = await timeFrames(browser, sites.ours);
  const playCanvas = await peerSite("boxes-playcanvas.mjs");
  const peers = {
    "three.js": await timeFrames(browser, sites.three, `scene=${name}`),
    PlayCanvas: await timeFrames(browser, playCanvas, `scene=${name}`),
    "PlayCanvas with batch groups": await timeFrames(browser, playCanvas, `scene=${name}&batched`),
  };
  for (const [peer, { picture }] of Object.entries(peers)) expectSameCoverage(ours.picture, picture, peer);
  return { ours, peers, sites };
}
