import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { drifters, FIELD, SIZE } from "./drifters.mjs";

const SCRIPT = `import { field, Script } from "diorama";

const counts = { enters: 0, exits: 0 };
Object.assign(globalThis, { counts });

export default class Drift extends Script({ vx: field.number(), vy: field.number() }) {
  update(dt: number): void {
    const { position } = this.transform;
    if (position.x < 0 || position.x > ${FIELD}) this.vx = -this.vx;
    if (position.y < 0 || position.y > ${FIELD}) this.vy = -this.vy;
    position.x += this.vx * dt;
    position.y += this.vy * dt;
  }
  onEnter(): void {
    counts.enters++;
  }
  onExit(): void {
    counts.exits++;
  }
}`;

export function driftersProject() {
  const collider = { shapes: [{ size: [SIZE, SIZE, SIZE], flat: true, trigger: true }] };
  const entities = drifters().map(({ x, y, vx, vy }, index) => [
    `box${index}`,
    {
      components: { transform: { position: [x, y, 0] }, collider },
      scripts: [{ source: { asset: "drift.ts" }, fields: { vx, vy } }],
    },
  ]);
  return makeProject({ ...mainScene(Object.fromEntries(entities)), "drift.ts": SCRIPT });
}
