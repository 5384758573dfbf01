// Imported models in games with no screen.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { posedPositions } from "../engine/animation/pose-tables.ts";
import { Animator, Mesh, Morph, Skin } from "../engine/components.ts";
import { unpackMesh } from "../engine/render/mesh-format.ts";
import { catalogOf } from "../src-main/library/catalog.ts";
import { Library } from "../src-main/library/library.ts";
import { Project } from "../src-main/project/project.ts";
import { makeGame } from "./games.mjs";
import { makeProject, SAMPLES, writeAssets } from "./projects.mjs";

/** Imports `files`, and those folders of the samples, into a new project. */
export async function importModels(files, samples = []) {
  const folder = makeProject(files);
  for (const sample of samples) cpSync(join(SAMPLES, sample), join(folder, "assets", sample), { recursive: true });
  const library = new Library(await Project.open(folder));
  await library.refresh();
  const file = (path) => library.files.find((one) => one.path === path);
  const readFile = async (name) => Uint8Array.from(await library.cache.readPayload(name)).buffer;
  const write = (changed) => {
    writeAssets(folder, changed);
    return library.refresh();
  };
  return {
    folder,
    file,
    write,
    /** By path, such as `fox.glb#mesh/Body`. */
    asset: (path) => catalogOf(library.files).find(path),
    bytesOf: ({ file }) => readFile(file),
    setSettings(path, settings) {
      const meta = JSON.parse(readFileSync(join(folder, "assets", `${path}.meta`), "utf8"));
      return write({ [`${path}.meta`]: { ...meta, settings } });
    },
    game(entities, { scripts = {}, ...options } = {}) {
      const scriptEntries = Object.keys(scripts).map((path) => ({ id: path, path, kind: "script" }));
      const catalog = catalogOf([...library.files, { assets: scriptEntries }]);
      return Object.assign(makeGame({ entities, scripts, catalog, readFile, ...options }), { readFile });
    },
  };
}

/** The record of a placed model. */
export function instanceOf(path, components = {}, rest = {}) {
  return { prefab: { asset: path }, components, ...rest };
}

/** Runs one tick, in which the entity's animator moves on by this many seconds. */
export function advance(entity, seconds) {
  entity.get(Animator).speed = seconds * 60;
  return entity.game.stepTo(entity.game.tick + 1);
}

/** The world position of every drawn vertex, with skins and morphs applied. */
export async function posedVertices(game) {
  const points = [];
  for (const [entity, { mesh }] of game.store(Mesh).rows) {
    const { data, file } = game.resources.catalog.find(mesh);
    const bones = entity.find(Skin)?.bones.map((bone) => bone.transform.worldMatrix) ?? [];
    const weights = data.morphs?.map((name) => entity.get(Morph).weights[name]) ?? [];
    const posed = posedPositions(
      unpackMesh(data, await game.readFile(file)),
      entity.transform.worldMatrix,
      bones,
      weights,
    );
    for (let at = 0; at < posed.length; at += 3) points.push([posed[at], posed[at + 1], posed[at + 2]]);
  }
  return points;
}

/** How far the point of either list that is furthest from the other list lies, as a share of the first's size. */
export function mismatch(expected, actual) {
  const furthest = (from, to) => {
    let worst = 0;
    for (const [x, y, z] of from) {
      let nearest = Infinity;
      for (let at = 0; at < to.length && nearest > worst; at++) {
        nearest = Math.min(nearest, (x - to[at][0]) ** 2 + (y - to[at][1]) ** 2 + (z - to[at][2]) ** 2);
      }
      worst = Math.max(worst, nearest);
    }
    return Math.sqrt(worst);
  };
  const size = furthest(expected, expected.slice(0, 1));
  return Math.max(furthest(expected, actual), furthest(actual, expected)) / size;
}
