import { field, Material, Script } from "diorama";

/** Sets a uniform for this entity alone. Doing so on every tick recompiles nothing. */
export default class Dissolve extends Script({
  middle: field.number({ default: 0.48, min: 0, max: 1 }),
  swing: field.number({ default: 0.2, min: 0, max: 0.5 }),
}) {
  update(): void {
    this.entity.get(Material).uniforms.amount = this.middle + Math.sin(this.game.time * 0.6) * this.swing;
  }
}
