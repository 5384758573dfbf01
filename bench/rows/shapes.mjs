// Work of other shapes than Swarm and City. SCENES=tiny,parent runs only some.

import { timeBoxes } from "../support/boxes.mjs";
import { compare } from "../support/pages.mjs";

const WORK = {
  meshes: "2,000 meshes that are all different",
  materials: "2,000 boxes with 500 materials",
  overrides: "2,000 boxes, each with a uniform of its own",
  shadows: "2,000 boxes with shadows",
  transparent: "2,000 transparent boxes",
  spawns: "1,000 spawns and destroys a second",
  parent: "A moving parent with 10,000 children",
  tiny: "10 moving boxes",
  single: "One still box, which is all fixed cost",
};

export default async function shapes({ browser }) {
  const results = [];
  for (const name of process.env.SCENES?.split(",") ?? Object.keys(WORK)) {
    const { ours, peers } = await timeBoxes(browser, name);
    const [mainTarget, wholeTarget] = name === "single" ? [] : [2, 1];
    results.push(
      compare(`${WORK[name]}, main thread`, "ms", "main", ours, peers, mainTarget),
      compare(`${WORK[name]}, whole frame`, "ms", "whole", ours, peers, wholeTarget),
    );
  }
  return results;
}
