import { mainScene, makeProject, writeSettings } from "../../test-support/projects.mjs";
import { exportSite, peerSite, timeFrames } from "../support/pages.mjs";
import { crates, FLOOR } from "../support/pile.mjs";

/** Rapier does the solving on both sides, so it is a floor, and this is how much may come on top. */
const OVERHEAD = 1.5;

const PROBE = `import { Body, Script } from "diorama";

export default class Probe extends Script() {
  start(): void {
    const pile = [...this.game.store(Body).rows.keys()];
    const counts = {
      get height() {
        return pile.reduce((sum, { transform }) => sum + transform.position.y, 0) / pile.length;
      },
    };
    Object.assign(globalThis, { counts });
  }
}`;

function pileProject() {
  const floor = {
    components: { transform: { position: FLOOR.position }, collider: { shapes: [{ size: FLOOR.size }] } },
  };
  const entities = { floor, probe: { scripts: [{ source: { asset: "probe.ts" } }] } };
  for (const [at, { position, tilt }] of crates().entries()) {
    entities[`crate${at}`] = { components: { transform: { position, rotation: [0, 0, tilt] }, body: {} } };
  }
  const project = makeProject({ ...mainScene(entities), "probe.ts": PROBE });
  writeSettings(project, { physics: { backend: "rigid" } });
  return project;
}

export default async function rigidBodies({ browser }) {
  const ours = await timeFrames(browser, exportSite(pileProject()));
  const bare = await timeFrames(browser, await peerSite("pile-rapier.mjs"));
  if (!(Math.abs(ours.counts.height / bare.counts.height - 1) < 0.03)) {
    throw new Error(`The crates lie at ${bare.counts.height} m in Rapier, and at ${ours.counts.height} m in Diorama.`);
  }
  const work = "Rigid bodies: 2,000 crates that fall into a pile";
  return [{ work, unit: "ms", diorama: ours.main, peers: { "Bare Rapier": bare.main }, limit: bare.main * OVERHEAD }];
}
