import { TICKS_PER_SECOND } from "./scheduler.ts";

/** A longer gap between frames, as after a hidden tab, is not made up for. */
const LONGEST_FRAME_SECONDS = 0.1;
/** Frame times jitter around a whole number of ticks. Without this slack some frames would get none and some two. */
const JITTER_TICKS = 0.02;

/** Turns real time into fixed ticks. */
export class Clock {
  /** The viewer's speed, on top of the game's own `timeScale`. It is not state. */
  timeScale = 1;
  #owed = 0;

  /** How far drawing is from the previous tick to the current one, from 0 to 1. */
  get alpha(): number {
    return this.#owed;
  }

  /** How many ticks are due after `seconds` more of real time. */
  advance(seconds: number, gameScale: number = 1): number {
    const ticks = Math.min(Math.max(seconds, 0), LONGEST_FRAME_SECONDS) * this.timeScale * gameScale * TICKS_PER_SECOND;
    const whole = Math.round(ticks);
    this.#owed += whole > 0 && Math.abs(ticks - whole) < JITTER_TICKS ? whole : ticks;
    const due = Math.floor(this.#owed);
    this.#owed -= due;
    return due;
  }
}
