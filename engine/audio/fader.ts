import { TICK_SECONDS } from "../core/scheduler.ts";

/** A level that moves to its target in a straight line. */
export class Fader {
  private perSecond = 0;
  target: number;

  constructor(public level: number) {
    this.target = level;
  }

  fadeTo(target: number, seconds: number): void {
    if (!(target >= 0 && target < Infinity)) throw new Error(`A volume must be 0 or more, not ${target}.`);
    // Asking again in every tick must not slow a fade down for ever.
    const atLeast = target === this.target ? this.perSecond : 0;
    this.target = target;
    if (seconds >= TICK_SECONDS) this.perSecond = Math.max(atLeast, Math.abs(target - this.level) / seconds);
    else this.level = target;
  }

  advance(seconds: number): void {
    const gap = this.target - this.level;
    const step = this.perSecond * seconds;
    // The slack keeps rounding from making a fade one tick too long.
    this.level = Math.abs(gap) <= step * 1.000001 ? this.target : this.level + Math.sign(gap) * step;
  }
}
