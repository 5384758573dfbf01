import { driftersProject } from "../support/drifters-project.mjs";
import { compare, exportSite, peerSite, timeFrames } from "../support/pages.mjs";

/** Peers do not sweep, so they miss the briefest contacts. */
const TOLERANCE = 0.1;

export default async function collisions({ browser }) {
  const ours = await timeFrames(browser, exportSite(driftersProject()));
  const peers = {
    "Phaser Arcade": await timeFrames(browser, await peerSite("drifters-phaser.mjs")),
    "Rapier 2D sensors": await timeFrames(browser, await peerSite("drifters-rapier.mjs")),
  };
  for (const [peer, { counts }] of Object.entries(peers)) {
    for (const kind of ["enters", "exits"]) {
      if (Math.abs(counts[kind] / ours.counts[kind] - 1) < TOLERANCE) continue;
      throw new Error(`${peer} counted ${counts[kind]} ${kind}, and Diorama ${ours.counts[kind]}.`);
    }
  }
  return [compare("Collisions: 10,000 moving boxes with enter and exit events", "ms", "main", ours, peers, 2)];
}
