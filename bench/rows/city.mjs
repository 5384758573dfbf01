import { timeBoxes } from "../support/boxes.mjs";
import { compare, timeLoading } from "../support/pages.mjs";

export default async function city({ browser }) {
  const { ours, peers, sites } = await timeBoxes(browser, "city");
  // PlayCanvas takes seconds, so one load of it is enough.
  Object.assign(ours, await timeLoading(browser, sites.ours));
  Object.assign(peers["three.js"], await timeLoading(browser, sites.three, "scene=city"));
  return [
    compare("City: 50,000 boxes, 1% moving, main thread", "ms", "main", ours, peers, 2),
    compare("City: whole frame", "ms", "whole", ours, peers, 1),
    compare("City: set-up to first frame", "ms", "setUpMs", ours, peers, 2),
    compare("City: navigation to first frame", "ms", "firstFrameMs", ours, peers),
    compare("City: JavaScript heap, array buffers included", "MB", "heapMb", ours, peers, 2),
  ];
}
