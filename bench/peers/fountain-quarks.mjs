import * as THREE from "three";
import * as QUARKS from "three.quarks";
import { FOUNTAIN } from "../support/fountain.mjs";

const { count, lifetime, speed, size, gravity, distance, fov } = FOUNTAIN;
const canvas = document.querySelector("canvas");
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const camera = new THREE.PerspectiveCamera(fov, canvas.width / canvas.height, 0.1, 1000);
camera.position.z = distance;

const colors = [
  [new QUARKS.Vector3(1, 0.8, 0.3), 0],
  [new QUARKS.Vector3(1, 0.2, 0.1), 1],
];
const alphas = [
  [1, 0],
  [0.5, 1],
];
const system = new QUARKS.ParticleSystem({
  looping: true,
  worldSpace: true,
  // Its PointEmitter slows each particle by a random share.
  shape: new QUARKS.SphereEmitter({ radius: 0 }),
  emissionOverTime: new QUARKS.ConstantValue(count / lifetime),
  startLife: new QUARKS.ConstantValue(lifetime),
  startSpeed: new QUARKS.IntervalValue(...speed),
  startSize: new QUARKS.ConstantValue(size),
  material: new THREE.MeshBasicMaterial({ transparent: true, depthWrite: false }),
  behaviors: [
    new QUARKS.ApplyForce(new QUARKS.Vector3(0, -1, 0), new QUARKS.ConstantValue(gravity)),
    new QUARKS.ColorOverLife(new QUARKS.Gradient(colors, alphas)),
    new QUARKS.SizeOverLife(new QUARKS.PiecewiseBezier([[new QUARKS.Bezier(1, 5 / 6, 4 / 6, 0.5), 0]])),
  ],
});
const batches = new QUARKS.BatchedRenderer();
const scene = new THREE.Scene().add(batches, system.emitter);
batches.addSystem(system);
scene.updateMatrixWorld();
for (let tick = 0; tick < lifetime * 60; tick++) batches.update(1 / 60);

function frame() {
  batches.update(1 / 60);
  renderer.render(scene, camera);
  window.counts = system.particleNum;
}

renderer.render(scene, camera);
window.bench = { frame };
