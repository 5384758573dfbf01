import { TICK_SECONDS } from "../core/scheduler.ts";
import { Job, ticksIn } from "./jobs.ts";
import { callHandler, type Handler, type KeptHandler, keepHandler, type Owner } from "./owner.ts";

export class Timer extends Job {
  private ticksLeft: number;

  constructor(
    owner: Owner,
    private readonly period: number,
    private readonly repeats: boolean,
    private readonly handler: KeptHandler,
    private readonly args: readonly unknown[],
  ) {
    super(owner);
    this.ticksLeft = period;
  }

  get secondsLeft(): number {
    return this.done ? 0 : this.ticksLeft * TICK_SECONDS;
  }

  step(): void {
    if (--this.ticksLeft > 0) return;
    this.ticksLeft = this.period;
    this.done = !this.repeats;
    callHandler(this.owner, this.handler, this.args);
  }
}

/** Calls `handler` once, as in `after(this, 2, this.explode)`. */
export function after<Args extends unknown[]>(
  owner: Owner,
  seconds: number,
  handler: Handler<Args>,
  ...args: Args
): Timer {
  return new Timer(owner, ticksIn(seconds), false, keepHandler(owner, handler as Handler), args);
}

/** Calls `handler` again and again, at most once a tick. */
export function every<Args extends unknown[]>(
  owner: Owner,
  seconds: number,
  handler: Handler<Args>,
  ...args: Args
): Timer {
  return new Timer(owner, ticksIn(seconds), true, keepHandler(owner, handler as Handler), args);
}
