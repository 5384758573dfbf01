import { Body, playSound, Script, Vec3 } from "diorama";

export default class Crate extends Script() {
  /** From the tick before. A sudden change is a knock. */
  lastVelocity = new Vec3();
  quietUntil = 0.5;

  update(): void {
    const { velocity } = this.entity.get(Body);
    const jolt = this.lastVelocity.distanceTo(velocity);
    this.lastVelocity.copy(velocity);
    if (jolt > 1.5 && this.game.time > this.quietUntil) {
      this.quietUntil = this.game.time + 0.2;
      const pitch = this.game.random.range(0.8, 1.2);
      playSound(this, "sounds/knock.ogg", { at: this.entity, range: 40, volume: Math.min(1, jolt / 5), pitch });
    }
    if (this.transform.position.y < -30) this.entity.destroy();
  }
}
