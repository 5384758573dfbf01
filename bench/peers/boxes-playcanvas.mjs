import * as pc from "playcanvas";
import { COLORS, FIELD_OF_VIEW, MESH_SIZES, SCENES, SUN_ROTATION } from "../support/box-scenes.mjs";

const query = new URLSearchParams(location.search);
const app = new pc.Application(document.querySelector("canvas"), { graphicsDeviceOptions: { antialias: true } });
const moving = [];

function add(parent, position = [0, 0, 0]) {
  const entity = new pc.Entity();
  entity.setLocalPosition(...position);
  parent.addChild(entity);
  return entity;
}

function build({ camera: view, parents, boxes }) {
  const camera = add(app.root, view.position);
  camera.addComponent("camera", { fov: FIELD_OF_VIEW, farClip: view.far, clearColor: pc.Color.BLACK });
  camera.setEulerAngles(view.pitch, 0, 0);
  const sun = add(app.root);
  sun.addComponent("light", { type: "directional" });
  sun.setEulerAngles(SUN_ROTATION[0] + 90, SUN_ROTATION[1], 0);
  app.scene.ambientLight.set(0.5, 0.5, 0.5);

  const meshes = MESH_SIZES.map((size) =>
    pc.Mesh.fromGeometry(app.graphicsDevice, new pc.BoxGeometry({ halfExtents: new pc.Vec3(size).mulScalar(0.5) })),
  );
  const materials = COLORS.map((color) => {
    const material = new pc.StandardMaterial();
    material.diffuse.fromString(color);
    material.update();
    return material;
  });
  const groupId = (isDynamic) =>
    query.has("batched") ? app.batcher.addGroup("", isDynamic, isDynamic ? 2000 : 200).id : -1;
  const batchGroups = { moving: groupId(true), still: groupId(false) };
  const groups = parents.map((position) => add(app.root, position));
  for (const { parent, position, mesh, material, phase, moves } of boxes) {
    const box = add(groups[parent] ?? app.root, position);
    box.addComponent("render", {
      meshInstances: [new pc.MeshInstance(meshes[mesh], materials[material])],
      castShadows: false,
      batchGroupId: batchGroups[moves ? "moving" : "still"],
    });
    if (moves) moving.push({ box, phase, x: position[0], z: position[2] });
  }
}

let time = 0;
app.on("update", () => {
  for (const { box, phase, x, z } of moving) {
    box.setLocalPosition(x, Math.sin(time * 2 + phase), z);
    box.setLocalEulerAngles(40 * time, 90 * time, 0);
  }
});

function draw() {
  app.update(1 / 60);
  app.graphicsDevice.frameStart();
  app.render();
  app.graphicsDevice.frameEnd();
}

build(SCENES[query.get("scene")]());
app.start();
draw();
window.bench = {
  frame() {
    time += 1 / 60;
    draw();
  },
};
