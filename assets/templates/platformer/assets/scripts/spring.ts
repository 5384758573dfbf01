import { Animation, type Entity, field, playSound, Script, scriptOf } from "diorama";
import Hero from "./hero.ts";

export default class Spring extends Script({
  speed: field.number({ default: 18, min: 0, unit: "m/s" }),
  bounce: field.asset("clip"),
}) {
  onEnter(other: Entity, _theirs: string, own: string): void {
    const hero = scriptOf(other, Hero);
    if (!hero || own !== "cap") return;
    hero.launch(this.speed);
    hero.airJumpsLeft = hero.airJumps;
    this.game.use(Animation).play(this.entity, this.bounce, { fade: 0 });
    playSound(this, "sounds/spring.ogg");
  }
}
