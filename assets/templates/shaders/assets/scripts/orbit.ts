import { field, Script } from "diorama";

/** Sways the camera around the shrine. The left and right arrows turn it. */
export default class Orbit extends Script({
  sway: field.number({ default: 9, min: 0, unit: "°" }),
  speed: field.number({ default: 45, min: 0, unit: "°/s" }),
}) {
  heading = 0;

  update(dt: number): void {
    if (this.input.down("ArrowLeft")) this.heading -= this.speed * dt;
    if (this.input.down("ArrowRight")) this.heading += this.speed * dt;
    this.transform.rotation.y = this.heading + Math.sin(this.game.time * 0.15) * this.sway;
  }
}
