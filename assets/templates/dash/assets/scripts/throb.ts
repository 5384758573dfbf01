import { field, GlobalUniforms, Script, UiElement } from "diorama";

/** Swells an element of the UI on each beat. */
export default class Throb extends Script({ amount: field.number({ default: 0.04, min: 0, step: 0.01 }) }) {
  update(): void {
    this.entity.get(UiElement).scale = 1 + this.amount * Number(this.game.use(GlobalUniforms).pulse ?? 0);
  }
}
