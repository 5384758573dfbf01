import { mainCamera, Script, shakeCamera } from "diorama";
import type { Attack, Combatant } from "diorama/fighting";

/** Shakes the picture when this fighter is hit, and remembers what the HUD should call out. */
export default class Impact extends Script() {
  callout = "";
  calledAt = 0;

  onGetHit(_target: Combatant, attack: Attack): void {
    const camera = mainCamera(this.game);
    if (camera) shakeCamera(camera, attack.damage / 1600, 0.25);
    if (attack.isCounter) this.call("COUNTERED");
  }

  onThrowTech(): void {
    this.call("BREAK");
  }

  private call(callout: string): void {
    this.callout = callout;
    this.calledAt = this.game.time;
  }
}
