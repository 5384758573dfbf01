import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { CAMERA, CROWD } from "../support/crowd.mjs";

const canvas = document.querySelector("canvas");
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const camera = new THREE.PerspectiveCamera(CAMERA.fov, canvas.width / canvas.height, 0.1, 1000);
camera.position.set(...CAMERA.position);
camera.rotation.x = THREE.MathUtils.degToRad(CAMERA.pitch);
const scene = new THREE.Scene().add(new THREE.DirectionalLight(0xffffff, 3), new THREE.AmbientLight(0xffffff, 1));

const gaits = new URLSearchParams(location.search).get("gaits").split(",");
const figure = await new GLTFLoader().loadAsync("figure.glb");
const mixers = CROWD.map(({ position, speed }) => {
  const copy = clone(figure.scene);
  copy.position.set(...position);
  scene.add(copy);
  const mixer = new THREE.AnimationMixer(copy);
  mixer.timeScale = speed;
  const clips = gaits.map((name) => THREE.AnimationClip.findByName(figure.animations, name));
  const seconds = clips.reduce((sum, { duration }) => sum + duration, 0) / clips.length;
  for (const clip of clips)
    mixer
      .clipAction(clip)
      .setDuration(seconds)
      .setEffectiveWeight(1 / clips.length)
      .play();
  return mixer;
});

function frame() {
  for (const mixer of mixers) mixer.update(1 / 60);
  renderer.render(scene, camera);
}

renderer.render(scene, camera);
window.bench = { frame };
