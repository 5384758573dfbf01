import { type Entity, emit, field, playSound, Script, scriptOf } from "diorama";
import { Sparked } from "./events.ts";
import Runner from "./runner.ts";

export default class Portal extends Script({
  form: field.enum(["ship", "cube"], { help: "What the runner turns into." }),
  color: field.color({ help: "Of its sparks." }),
}) {
  onEnter(other: Entity): void {
    const runner = scriptOf(other, Runner);
    if (runner?.state !== "running" || runner.form === this.form) return;
    runner.become(this.form);
    const { x, y } = other.transform.position;
    emit(this, Sparked, { x, y, color: this.color, reach: 4 });
    playSound(this, "sounds/portal.ogg", { volume: 0.6 });
  }
}
