import { type Entity, emit, Script, scriptOf, spawn } from "diorama";
import { CoinTaken } from "./events.ts";
import Hero from "./hero.ts";

export default class Coin extends Script() {
  onEnter(other: Entity): void {
    if (!scriptOf(other, Hero)) return;
    emit(this, CoinTaken);
    spawn(this, "prefabs/sparkles.prefab", { position: this.transform.worldPosition });
    this.entity.destroy();
  }
}
