import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { FOUNTAIN } from "../support/fountain.mjs";
import { compare, exportSite, peerSite, timeFrames, VIEWPORT } from "../support/pages.mjs";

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

const BLOCK = 20;

/** Two random clouds never light the same pixels, so this compares how many they light in each block, from 0 to 1. */
function likeness(...pictures) {
  const { width, height } = VIEWPORT;
  const [a, b] = pictures.map((data) => {
    const counts = Array((width * height) / BLOCK ** 2).fill(0);
    for (let at = 0; at < width * height; at++) {
      const block = Math.floor(at / width / BLOCK) * (width / BLOCK) + Math.floor((at % width) / BLOCK);
      if (data[at * 4] > 4) counts[block]++;
    }
    return counts;
  });
  const total = (choose) => a.reduce((sum, count, at) => sum + choose(count, b[at]), 0);
  return total(Math.min) / total(Math.max);
}

export default async function particles({ browser }) {
  const ours = await timeFrames(browser, exportSite(fountainProject(FOUNTAIN)));
  const peer = await timeFrames(browser, await peerSite("fountain-quarks.mjs"));
  if (Math.abs(peer.counts / FOUNTAIN.count - 1) > 0.02) throw new Error(`three.quarks has ${peer.counts} particles.`);
  const shared = likeness(ours.picture, peer.picture);
  if (!(shared > 0.85)) throw new Error(`three.quarks and Diorama draw clouds that are only ${shared} alike.`);
  return [
    compare("100,000 particles, main thread", "ms", "main", ours, { "three.quarks": peer }, 2),
    compare("100,000 particles, whole frame", "ms", "whole", ours, { "three.quarks": peer }, 1),
  ];
}
