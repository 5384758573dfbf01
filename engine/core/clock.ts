import { TICKS_PER_SECOND } from "./scheduler.ts";

/** A longer gap between frames, as after a hidden tab, is not made up for. */
const LONGEST_FRAME_SECONDS = 0.1;
/** Frame times jitter around a whole number of ticks. Without this slack some frames would get none and some two. */
const JITTER_TICKS = 0.02;

/** Turns real time into fixed ticks. */
export class Clock {
  /** The viewer's speed, on top of the game's own `timeScale`. It is not state. */
  timeScale = 1;
  /**
   * How far the simulation is ahead of real time, in ticks. It runs ahead and not behind so that a 60 Hz screen shows
   * each tick as soon as it has run.
   */
  #lead = 0;

  /** How far drawing is from the previous tick to the current one, from 0 to 1. */
  get alpha(): number {
    return 1 - this.#lead;
  }

  /** How many ticks are due after `seconds` more of real time. */
  advance(seconds: number, gameScale: number = 1): number {
    const ticks = Math.min(Math.max(seconds, 0), LONGEST_FRAME_SECONDS) * this.timeScale * gameScale * TICKS_PER_SECOND;
    const whole = Math.round(ticks);
    if (whole > 0 && Math.abs(ticks - whole) < JITTER_TICKS) {
      // Frames that keep step with the ticks drift back onto them.
      this.#lead = Math.max(0, this.#lead - JITTER_TICKS);
      return whole;
    }
    const due = Math.max(0, Math.ceil(ticks - this.#lead));
    this.#lead += due - ticks;
    return due;
  }
}
