import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { FOUNTAIN } from "../support/fountain.mjs";
import { compare, expectSameCoverage, exportSite, peerSite, timeFrames } from "../support/pages.mjs";

function fountainProject({ count, lifetime, speed, size, gravity, distance, fov }) {
  const particles = {
    rate: count / lifetime,
    prewarm: true,
    lifetime: [lifetime, lifetime],
    speed,
    spread: 180,
    gravity: [0, -gravity, 0],
    size: [size, size],
    dot: "square",
    sizeOverLife: [1, 0.5].map((value, at) => ({ at, value })),
    colorOverLife: ["#ffe795ff", "#ff7c5980"].map((color, at) => ({ at, color })),
  };
  const camera = { transform: { position: [0, 0, distance] }, camera: { fov, background: "color", color: "#000000" } };
  return makeProject(mainScene({ camera: { components: camera }, fountain: { components: { particles } } }));
}

export default async function particles({ browser }) {
  const ours = await timeFrames(browser, exportSite(fountainProject(FOUNTAIN)));
  const peer = await timeFrames(browser, await peerSite("fountain-quarks.mjs"));
  if (Math.abs(peer.counts / FOUNTAIN.count - 1) > 0.02) throw new Error(`three.quarks has ${peer.counts} particles.`);
  expectSameCoverage(ours.picture, peer.picture, "three.quarks");
  return [
    compare("100,000 particles, main thread", "ms", "main", ours, { "three.quarks": peer }, 2),
    compare("100,000 particles, whole frame", "ms", "whole", ours, { "three.quarks": peer }, 1),
  ];
}
