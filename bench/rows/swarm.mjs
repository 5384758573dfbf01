import { timeBoxes } from "../support/boxes.mjs";
import { compare } from "../support/pages.mjs";

export default async function swarm({ browser }) {
  const { ours, peers } = await timeBoxes(browser, "swarm");
  return [
    compare("Swarm: 10,000 moving boxes, main thread", "ms", "main", ours, peers, 5),
    compare("Swarm: whole frame", "ms", "whole", ours, peers, 1),
  ];
}
