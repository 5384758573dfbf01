// Both sides start from bytes in memory, and end with three.js geometry that is ready to upload.

import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Catalog } from "../../engine/core/assets.ts";
import { Resources } from "../../engine/core/resources.ts";
import { meshLoader } from "../../engine/render/gpu-mesh.ts";

const bytesOf = async (name) => (await fetch(name)).arrayBuffer();
const manifest = await (await fetch("meshes.json")).text();
const names = JSON.parse(manifest).map(({ file }) => file);
const payloads = new Map(await Promise.all(names.map(async (name) => [name, await bytesOf(name)])));
const models = await Promise.all(names.map((_, index) => bytesOf(`${index}.glb`)));
const trianglesOf = (geometries) => geometries.reduce((sum, { index }) => sum + index.count / 3, 0);

const loaders = {
  async Diorama() {
    const entries = JSON.parse(manifest);
    const resources = new Resources(new Catalog(entries), async (name) => payloads.get(name), console.error);
    const meshes = entries.map(({ id }) => resources.acquire(id, meshLoader));
    await resources.idle();
    return trianglesOf(meshes.map(({ value }) => value.parts[0]));
  },
  async GLTFLoader() {
    const loader = new GLTFLoader();
    const loaded = await Promise.all(models.map((bytes) => loader.parseAsync(bytes, "")));
    return trianglesOf(loaded.map(({ scene }) => scene.children[0].geometry));
  },
};

window.bench = {
  async load(name) {
    const start = performance.now();
    const triangles = await loaders[name]();
    return { triangles, ms: performance.now() - start };
  },
};
