import { field, Script } from "diorama";

/** Stays on the floor under a fighter, and shrinks as they rise. */
export default class Shadow extends Script({ owner: field.entity() }) {
  update(): void {
    if (!this.owner) return;
    const { x, y } = this.owner.transform.position;
    const size = 1 / (1 + y * 0.3);
    this.transform.position.x = x;
    this.transform.scale.set(size, size, 1);
  }
}
