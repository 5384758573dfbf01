import { compare, expectSameCoverage, exportSite, peerSite, timeFrames } from "../support/pages.mjs";
import { spritesProject } from "../support/sprites.mjs";

const CASES = [
  { work: "Sprites: 50,000 moving", query: "", ratio: 2 },
  { work: "Sprites, with 1% changing depth", query: "depths", ratio: 5 },
];

export default async function sprites({ browser }) {
  const sites = { PixiJS: await peerSite("sprites-pixi.mjs"), Phaser: await peerSite("sprites-phaser.mjs") };
  const results = [];
  for (const { work, query, ratio } of CASES) {
    const ours = await timeFrames(browser, exportSite(spritesProject(query !== "")));
    const peers = {};
    for (const [name, site] of Object.entries(sites)) {
      peers[name] = await timeFrames(browser, site, query);
      expectSameCoverage(ours.picture, peers[name].picture, name);
    }
    results.push(
      compare(`${work}, main thread`, "ms", "main", ours, peers, ratio),
      compare(`${work}, whole frame`, "ms", "whole", ours, peers, 1),
    );
  }
  return results;
}
