import * as pc from "playcanvas";
import { FIELD_OF_VIEW, SPAWN_LIFE, SUN_ROTATION, sceneOf, spawnPlace } from "../support/box-scenes.mjs";

const query = new URLSearchParams(location.search);
const app = new pc.Application(document.querySelector("canvas"), { graphicsDeviceOptions: { antialias: true } });
const moving = [];

function add(parent, position = [0, 0, 0]) {
  const entity = new pc.Entity();
  entity.setLocalPosition(...position);
  parent.addChild(entity);
  return entity;
}

const work = sceneOf(query.get("scene"));
const meshes = work.sizes.map((size) =>
  pc.Mesh.fromGeometry(app.graphicsDevice, new pc.BoxGeometry({ halfExtents: new pc.Vec3(size).mulScalar(0.5) })),
);
const materials = work.colors.map((color) => {
  const material = new pc.StandardMaterial();
  material.diffuse.fromString(color);
  if (work.opacity < 1)
    Object.assign(material, { opacity: work.opacity, blendType: pc.BLEND_NORMAL, depthWrite: false });
  material.update();
  return material;
});
// PlayCanvas frees a mesh with its last user.
for (const mesh of meshes) mesh.incRefCount();
// A batch is sorted as a whole, so transparent boxes would be drawn in the wrong order.
const isBatched = query.has("batched") && work.opacity === 1;
const groupId = (isDynamic) => (isBatched ? app.batcher.addGroup("", isDynamic, isDynamic ? 2000 : 200).id : -1);
const batchGroups = { moving: groupId(true), still: groupId(false) };
const groups = work.parents.map((position) => add(app.root, position));
const spawned = [];
let spawnCount = 0;

function addBox({ parent, position, mesh = 0, material = 0, color, phase, moves }) {
  const box = add(groups[parent] ?? app.root, position);
  const instance = new pc.MeshInstance(meshes[mesh], materials[material]);
  if (color) instance.setParameter("material_diffuse", new pc.Color().fromString(color).linear().toArray([], 0, false));
  box.addComponent("render", {
    meshInstances: [instance],
    castShadows: work.shadows,
    batchGroupId: batchGroups[moves || work.parentsTurn ? "moving" : "still"],
  });
  if (moves) moving.push({ box, phase, x: position[0], z: position[2] });
  return box;
}

function build({ camera: view, boxes, shadows }) {
  const camera = add(app.root, view.position);
  camera.addComponent("camera", { fov: FIELD_OF_VIEW, farClip: view.far, clearColor: pc.Color.BLACK });
  camera.setEulerAngles(view.pitch, 0, 0);
  const sun = add(app.root);
  sun.addComponent("light", { type: "directional", castShadows: shadows, shadowResolution: 2048, shadowDistance: 200 });
  sun.setEulerAngles(SUN_ROTATION[0] + 90, SUN_ROTATION[1], 0);
  app.scene.ambientLight.set(0.5, 0.5, 0.5);
  boxes.forEach(addBox);
}

let time = 0;
app.on("update", () => {
  for (const { box, phase, x, z } of moving) {
    box.setLocalPosition(x, Math.sin(time * 2 + phase), z);
    box.setLocalEulerAngles(40 * time, 90 * time, 0);
  }
  if (work.parentsTurn) for (const group of groups) group.setLocalEulerAngles(0, 20 * time, 0);
  for (let i = 0; i < work.spawns && time > 0; i++) {
    const count = spawned.push(addBox({ position: spawnPlace(spawnCount++) }));
    if (count > work.spawns * SPAWN_LIFE) spawned.shift().destroy();
  }
});

function draw() {
  app.update(1 / 60);
  app.graphicsDevice.frameStart();
  app.render();
  app.graphicsDevice.frameEnd();
}

build(work);
app.start();
draw();
window.bench = {
  frame() {
    time += 1 / 60;
    draw();
  },
};
