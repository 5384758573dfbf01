import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { exportSite, timeFrames } from "../support/pages.mjs";

const SIDE = 1000;
const DIG = `import { Script, setTile } from "diorama";

export default class Dig extends Script() {
  update(): void {
    setTile(this.entity, this.game.tick, 5, null);
  }
}`;

/** Wavy bands of ground and air, with no two neighbours alike, so that runs save nothing. */
function rowAt(y) {
  const isGround = (x) => Math.sin(x / 23 + Math.sin(y / 17) * 2) + Math.sin(y / 5) > -0.4;
  return Array.from({ length: SIDE }, (_, x) => (isGround(x) ? (x + y) % 3 : ".")).join(" ");
}

function mapProject(height, digs) {
  const rows = Object.fromEntries(Array.from({ length: SIDE }, (_, y) => [`y=${y}`, rowAt(y)]));
  const position = [height, height / 2, 10];
  const entities = {
    camera: { components: { transform: { position }, camera: { projection: "orthographic", height } } },
    map: {
      components: { tilemap: { tileset: { asset: "images/tiles.png" }, rows } },
      scripts: digs ? [{ source: { asset: "dig.ts" } }] : [],
    },
  };
  return makeProject({ ...mainScene(entities), "dig.ts": DIG }, "2d");
}

export default async function tilemap({ browser }) {
  const whole = await timeFrames(browser, exportSite(mapProject(SIDE, false)));
  const digging = await timeFrames(browser, exportSite(mapProject(20, true)));
  const work = "Tilemap of 1,000 × 1,000 solid tiles";
  return [
    { work: `${work}: first frame`, unit: "ms", diorama: whole.firstFrameMs, limit: 1000 },
    { work: `${work}: all in view, main thread`, unit: "ms", diorama: whole.main, limit: 2 },
    { work: `${work}: one set every tick, main thread`, unit: "ms", diorama: digging.main, limit: 16 },
  ];
}
