import { field, Script } from "diorama";

/** Floats up and down, rocks and turns. */
export default class Drift extends Script({
  height: field.number({ default: 0.1, min: 0, unit: "m", help: "How far it rises and sinks." }),
  rock: field.number({ min: 0, unit: "°", help: "How far it leans." }),
  turn: field.number({ unit: "°/s" }),
}) {
  restingY = 0;

  start(): void {
    this.restingY = this.transform.position.y;
  }

  update(dt: number): void {
    const { position, rotation } = this.transform;
    const phase = this.game.time + position.x;
    position.y = this.restingY + Math.sin(phase * 1.1) * this.height;
    rotation.x = Math.sin(phase * 0.8) * this.rock;
    rotation.y += this.turn * dt;
  }
}
