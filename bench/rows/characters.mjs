import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFigure } from "../../test-support/figure.mjs";
import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { CAMERA, CROWD } from "../support/crowd.mjs";
import { compare, expectSameCoverage, exportSite, peerSite, timeFrames } from "../support/pages.mjs";

function crowdProject(figure, gaits) {
  const entities = {
    camera: {
      components: {
        transform: { position: CAMERA.position, rotation: [CAMERA.pitch, 0, 0] },
        camera: { fov: CAMERA.fov, background: "color" },
      },
    },
    sun: { components: { transform: { rotation: [-50, 20, 0] }, light: { shadows: false } } },
  };
  const blend = gaits.map((name, at) => ({ clip: { asset: `figure.glb#clip/${name}` }, at }));
  for (const [index, { position, speed }] of CROWD.entries()) {
    const animator = { blend, parameter: 0.5, speed };
    entities[`figure${index}`] = { prefab: { asset: "figure.glb" }, components: { transform: { position }, animator } };
  }
  return makeProject({ ...mainScene(entities), "figure.glb": figure });
}

export default async function characters({ browser }) {
  const figure = await makeFigure();
  const peer = await peerSite("crowd-three.mjs");
  writeFileSync(join(peer, "figure.glb"), figure);
  const results = [];
  for (const [work, gaits] of [
    ["200 characters of 52 bones, one clip each", ["Walk"]],
    ["200 characters, two clips blended", ["Walk", "Run"]],
  ]) {
    const ours = await timeFrames(browser, exportSite(crowdProject(figure, gaits)));
    const peers = { "three.js": await timeFrames(browser, peer, `gaits=${gaits}`) };
    expectSameCoverage(ours.picture, peers["three.js"].picture, "three.js");
    results.push(compare(`${work}, main thread`, "ms", "main", ours, peers, 2));
    results.push(compare(`${work}, whole frame`, "ms", "whole", ours, peers, 1));
  }
  return results;
}
