import { field, Script } from "diorama";

/** Floats up and down while turning. Space makes it spin. */
export default class Bob extends Script({
  height: field.number({ default: 0.2, min: 0, unit: "m", help: "How far it rises and sinks." }),
  turn: field.number({ default: 60, unit: "°/s" }),
}) {
  restingY = 0;
  phase = Math.random() * Math.PI * 2;
  spin = 0;

  start(): void {
    this.restingY = this.transform.position.y;
  }

  update(dt: number): void {
    if (this.input.pressed("Space")) this.spin = 900;
    this.spin *= 0.96;
    this.transform.position.y = this.restingY + Math.sin(this.game.time * 2 + this.phase) * this.height;
    this.transform.rotation.y += (this.turn + this.spin) * dt;
  }
}
