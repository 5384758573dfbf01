import { type Entity, emit, findAll, Particles, playParticles, Script, scriptOf, tween } from "diorama";
import { GoalReached } from "./events.ts";
import Hero from "./hero.ts";

export default class Goal extends Script() {
  isReached = false;

  onEnter(other: Entity): void {
    if (this.isReached || !scriptOf(other, Hero)) return;
    this.isReached = true;
    for (const emitter of findAll(this, { under: this.entity, has: Particles })) playParticles(emitter);
    tween(this, this.transform.position, { y: this.transform.position.y + 1.4 }, 1, { ease: "back" });
    emit(this, GoalReached);
  }
}
