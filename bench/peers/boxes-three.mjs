import * as THREE from "three";
import { FIELD_OF_VIEW, SPAWN_LIFE, sceneOf, spawnPlace } from "../support/box-scenes.mjs";

const { degToRad } = THREE.MathUtils;
const canvas = document.querySelector("canvas");
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, canvas.width / canvas.height, 0.1);
const moving = [];
const work = sceneOf(new URLSearchParams(location.search).get("scene"));
const geometries = work.sizes.map((size) => new THREE.BoxGeometry(...size));
const materialOf = (color) =>
  new THREE.MeshPhongMaterial({ color, opacity: work.opacity, transparent: work.opacity < 1 });
const materials = work.colors.map(materialOf);
const groups = work.parents.map((position) => {
  const group = new THREE.Group();
  group.position.set(...position);
  scene.add(group);
  return group;
});
const spawned = [];
let spawnCount = 0;

function add({ parent, position, mesh = 0, material = 0, color, phase, moves = false }) {
  // three.js has no uniforms by object, so a colour takes a material.
  const box = new THREE.Mesh(geometries[mesh], color ? materialOf(color) : materials[material]);
  box.position.set(...position);
  box.rotation.order = "YXZ";
  box.updateMatrix();
  box.matrixAutoUpdate = moves;
  box.castShadow = box.receiveShadow = work.shadows;
  (groups[parent] ?? scene).add(box);
  if (moves) moving.push({ box, phase });
  return box;
}

function build({ camera: view, boxes, shadows }) {
  camera.position.set(...view.position);
  camera.rotation.x = degToRad(view.pitch);
  camera.far = view.far;
  camera.updateProjectionMatrix();
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  sun.position.set(32, 77, 56);
  sun.castShadow = renderer.shadowMap.enabled = shadows;
  sun.shadow.mapSize.set(2048, 2048);
  Object.assign(sun.shadow.camera, { left: -70, right: 70, top: 70, bottom: -70 });
  scene.add(sun, new THREE.AmbientLight(0xffffff, 1));
  boxes.forEach(add);
}

let time = 0;
function frame() {
  time += 1 / 60;
  for (const { box, phase } of moving) {
    box.position.y = Math.sin(time * 2 + phase);
    box.rotation.set(degToRad(40 * time), degToRad(90 * time), 0);
  }
  if (work.parentsTurn) for (const group of groups) group.rotation.y = degToRad(20 * time);
  for (let i = 0; i < work.spawns; i++) {
    const count = spawned.push(add({ position: spawnPlace(spawnCount++) }));
    if (count > work.spawns * SPAWN_LIFE) spawned.shift().removeFromParent();
  }
  renderer.render(scene, camera);
}

build(work);
renderer.render(scene, camera);
window.bench = { frame };
