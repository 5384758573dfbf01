import * as THREE from "three";
import { COLORS, FIELD_OF_VIEW, MESH_SIZES, SCENES } from "../support/box-scenes.mjs";

const { degToRad } = THREE.MathUtils;
const canvas = document.querySelector("canvas");
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, canvas.width / canvas.height, 0.1);
const moving = [];

function build({ camera: view, parents, boxes }) {
  camera.position.set(...view.position);
  camera.rotation.x = degToRad(view.pitch);
  camera.far = view.far;
  camera.updateProjectionMatrix();
  scene.add(new THREE.DirectionalLight(0xffffff, 3), new THREE.AmbientLight(0xffffff, 1));
  const geometries = MESH_SIZES.map((size) => new THREE.BoxGeometry(...size));
  const materials = COLORS.map((color) => new THREE.MeshPhongMaterial({ color }));
  const groups = parents.map((position) => {
    const group = new THREE.Group();
    group.position.set(...position);
    scene.add(group);
    return group;
  });
  for (const { parent, position, mesh, material, phase, moves } of boxes) {
    const box = new THREE.Mesh(geometries[mesh], materials[material]);
    box.position.set(...position);
    box.rotation.order = "YXZ";
    box.updateMatrix();
    box.matrixAutoUpdate = moves;
    (groups[parent] ?? scene).add(box);
    if (moves) moving.push({ box, phase });
  }
}

let time = 0;
function frame() {
  time += 1 / 60;
  for (const { box, phase } of moving) {
    box.position.y = Math.sin(time * 2 + phase);
    box.rotation.set(degToRad(40 * time), degToRad(90 * time), 0);
  }
  renderer.render(scene, camera);
}

build(SCENES[new URLSearchParams(location.search).get("scene")]());
renderer.render(scene, camera);
window.bench = { frame };
