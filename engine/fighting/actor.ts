import type { Box, Place } from "./boxes.ts";
import { boxesAt, type Move, toBox } from "./definition.ts";
import type { AttackValues } from "./move-fields.ts";

/** What fighters and projectiles share: a place, a move, and its boxes. Lengths are whole millimetres. */
export abstract class Actor implements Place {
  x = 0;
  y = 0;
  z = 0;
  facing = 1;
  /** For each frame, along the stage's axes. */
  vx = 0;
  vy = 0;
  /** The name of the move or state. */
  move = "idle";
  /** Of the move, from 1. It stands still in hitstop. */
  frame = 1;
  /** Made afresh from the move before scripts update, so they may add, move and resize them for that frame. */
  hitboxes: Box[] = [];
  hurtboxes: Box[] = [];
  colboxes: Box[] = [];
  /** The attack being prepared: a copy of the move's, from which each contact gets its own. */
  attack!: AttackValues;
  /** The ids of the fighters that the attack has met. */
  met: number[] = [];

  /** The move's data. */
  abstract get current(): Move;

  /** Lets the attack hit again. */
  rearm(): void {
    this.met = [];
  }

  /** @internal */
  enter(move: Move): void {
    this.move = move.name;
    this.frame = 1;
    this.attack = { ...move.attack };
    this.rearm();
  }

  /** @internal Does what the move says for the frame that has just begun. */
  playFrame(): void {
    const { velocity, rearm } = this.current;
    for (const { from, x, y } of velocity) {
      if (from !== this.frame) continue;
      this.vx = (x * this.facing) | 0;
      this.vy = y;
    }
    if (rearm.includes(this.frame)) this.rearm();
  }

  /** @internal */
  placeBoxes(): void {
    this.hitboxes = [];
    this.hurtboxes = [];
    this.colboxes = [];
    for (const box of boxesAt(this.current, this.frame)) {
      const { type } = box;
      (type === "hitbox" ? this.hitboxes : type === "hurtbox" ? this.hurtboxes : this.colboxes).push(toBox(box));
    }
  }
}
