import { Physics, Script } from "diorama";

/** Keeps a dark spot on the ground straight below its parent, which shows where a jump will land. */
export default class Shadow extends Script() {
  update(): void {
    const { parent } = this.entity;
    if (!parent) return;
    const from = parent.transform.worldPosition.add({ x: 0, y: 0.5, z: 0 });
    const hit = this.game.use(Physics).raycast(from, { x: 0, y: -1, z: 0 }, { distance: 12, ignore: parent });
    const size = hit ? 0.9 / (1 + hit.distance * 0.1) : 0;
    this.transform.position.y = 0.55 - (hit?.distance ?? 0);
    this.transform.scale.set(size, size, size);
  }
}
