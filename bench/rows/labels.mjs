import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { LABEL_COUNT, LABEL_SIZE, placeOf, textOf } from "../support/labels.mjs";
import { compare, expectSameCoverage, exportSite, peerSite, timeFrames, VIEWPORT } from "../support/pages.mjs";

const LABEL_SCRIPT = `import { field, Script, UiText } from "diorama";
${textOf}
export default class Label extends Script({ index: field.number() }) {
  update() {
    this.entity.get(UiText).text = textOf(this.index, this.game.tick);
  }
}`;

function labelsProject() {
  const entities = Array.from({ length: LABEL_COUNT }, (_, index) => {
    const [x, y] = placeOf(index);
    const ui = { position: [x - VIEWPORT.width / 2, y - VIEWPORT.height / 2] };
    const scripts = [{ source: { asset: "label.ts" }, fields: { index } }];
    return [`label${index}`, { components: { ui, text: { size: LABEL_SIZE } }, scripts }];
  });
  return makeProject({ "label.ts": LABEL_SCRIPT, ...mainScene(Object.fromEntries(entities)) });
}

export default async function labels({ browser }) {
  const ours = await timeFrames(browser, exportSite(labelsProject()));
  const peers = { "PixiJS BitmapText": await timeFrames(browser, await peerSite("labels-pixi.mjs")) };
  for (const [name, { picture }] of Object.entries(peers)) expectSameCoverage(ours.picture, picture, name);
  return [
    compare("Labels: 2,000 changing, main thread", "ms", "main", ours, peers, 2),
    compare("Labels: 2,000 changing, whole frame", "ms", "whole", ours, peers, 1),
  ];
}
