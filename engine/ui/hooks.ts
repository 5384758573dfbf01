import type { Entity } from "../core/entity.ts";

/** Called on a control's own scripts and then on those of the entities above it, even while the game is paused. */
export interface UiHooks {
  /** The player pressed a button on this entity or below it. */
  onPress?(button: Entity): void;
  /** The player moved a slider, or typed in a text box. */
  onChange?(control: Entity, value: number | string): void;
  /** The player pressed Enter in a text box. */
  onSubmit?(textBox: Entity, text: string): void;
}

/** What the page sends as the player types in a text box. The last two are the ends of the selection. */
export type TextEvent = ["text", text: string, from?: number, to?: number];
