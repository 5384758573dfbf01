import { Animation, type Entity, field, playSound, Script, scriptOf, spawn } from "diorama";
import Hero from "./hero.ts";

export default class Checkpoint extends Script({ raise: field.asset("clip") }) {
  isRaised = false;

  onEnter(other: Entity): void {
    const hero = scriptOf(other, Hero);
    if (!hero || this.isRaised) return;
    this.isRaised = true;
    hero.checkpoint = this.transform.toWorld({ x: 1, y: 0, z: 0 });
    this.game.use(Animation).play(this.entity, this.raise);
    playSound(this, "sounds/flag.ogg");
  }

  /** The clip says when the pennant is at the top. */
  onAnimationEvent(): void {
    spawn(this, "prefabs/sparkles.prefab", { position: this.transform.toWorld({ x: 0, y: 2.4, z: 0 }) });
  }
}
