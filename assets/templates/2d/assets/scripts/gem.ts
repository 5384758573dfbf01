import { Collider, defineEvent, type Entity, emit, isClipDone, playSound, Script, Sprite } from "diorama";

export const Collected = defineEvent("collected");

export default class Gem extends Script() {
  update(): void {
    if (isClipDone(this.entity)) this.entity.destroy();
  }

  onEnter(other: Entity): void {
    if (!other.tags.includes("hero")) return;
    this.entity.remove(Collider);
    this.entity.get(Sprite).clip = "burst";
    playSound(this, "sounds/gem.wav");
    emit(this, Collected);
  }
}
