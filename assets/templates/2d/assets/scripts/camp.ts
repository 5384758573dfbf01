import { after, changeScene, type Entity, field, findScripts, listen, playSound, Script, UiText } from "diorama";
import Gem, { Collected } from "./gem.ts";

/** Counts the gems, and ends the level when the hero arrives. */
export default class Camp extends Script({ counter: field.entity(), message: field.entity() }) {
  found = 0;
  total = 0;
  isReached = false;

  start(): void {
    this.total = findScripts(this, Gem).length;
    listen(this, Collected, this.countGem);
  }

  countGem(): void {
    this.found++;
    this.say("");
  }

  update(): void {
    if (this.counter) this.counter.get(UiText).text = `${this.found} / ${this.total}`;
  }

  onEnter(other: Entity): void {
    if (this.isReached || !other.tags.includes("hero")) return;
    this.isReached = true;
    this.say(this.found === this.total ? "Home, with every gem!" : `Home, with ${this.found} of ${this.total} gems`);
    playSound(this, "sounds/home.wav");
    after(this, 4, this.playAgain);
  }

  say(text: string): void {
    if (this.message) this.message.get(UiText).text = text;
  }

  playAgain(): void {
    changeScene(this, "scenes/main.scene");
  }
}
