import { type Entity, emit, field, playSound, Script, scriptOf, tween } from "diorama";
import { Sparked } from "./events.ts";
import Runner from "./runner.ts";

/** Throws the runner upwards: a pad at a touch, an orb at a press. */
export default class Booster extends Script({
  speed: field.number({ default: 30, min: 0, unit: "m/s" }),
  needsPress: field.boolean(),
  color: field.color({ default: "#ffe066", help: "Of its sparks." }),
}) {
  isReady = true;

  onExit(): void {
    this.isReady = true;
  }

  duringCollision(other: Entity): void {
    const runner = scriptOf(other, Runner);
    if (!this.isReady || runner?.state !== "running" || (this.needsPress && !runner.hasFreshPress)) return;
    this.isReady = false;
    runner.launch(this.speed);
    const { x, y } = this.transform.worldPosition;
    emit(this, Sparked, { x, y, color: this.color, reach: 2 });
    playSound(this, "sounds/boost.ogg", { volume: 0.5 });
    for (const { transform } of this.entity.children) {
      transform.scale.set(1.4, 1.4);
      tween(this, transform.scale, { x: 1, y: 1 }, 0.3, { ease: "out" });
    }
  }
}
