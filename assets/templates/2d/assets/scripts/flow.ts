import { field, Script, Sprite } from "diorama";

/** Slides a tiled sprite, as clouds and water do. */
export default class Flow extends Script({ speed: field.number({ default: 0.3, unit: "m/s" }) }) {
  update(dt: number): void {
    this.entity.get(Sprite).scroll.x += this.speed * dt;
  }
}
