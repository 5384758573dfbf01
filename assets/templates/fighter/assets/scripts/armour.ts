import { Script } from "diorama";
import { type Attack, type Combatant, fighterOf } from "diorama/fighting";

/** Volt's rush goes through one blow, at half its damage. A script's properties roll back with the match. */
export default class Armour extends Script() {
  plates = 0;

  onMoveStart(name: string): void {
    this.plates = name === "rush" ? 1 : 0;
  }

  onAttacked(_target: Combatant, attack: Attack): void {
    const self = fighterOf(this);
    const cost = Math.floor(attack.damage / 2);
    if (this.plates === 0 || !attack.isCounter || attack.level === "throw" || self.health <= cost) return;
    this.plates--;
    self.health -= cost;
    attack.result = "ignore";
  }
}
