import { type GameEvent, type Listener, listen } from "./events.ts";
import { Job, ticksIn } from "./jobs.ts";
import type { ScriptBase } from "./script.ts";

/** The return type of a generator that `sequence` runs. A bare `yield` waits one tick. */
export type Steps<Result = void> = Generator<unknown, Result, unknown>;

class EventWait {
  constructor(readonly event: GameEvent<unknown>) {}
}

export class Sequence extends Job {
  private listener: Listener | undefined;
  private heard: { data: unknown } | undefined;

  constructor(
    owner: ScriptBase,
    private steps: Steps<unknown> | undefined,
  ) {
    super(owner);
  }

  override cancel(): void {
    super.cancel();
    this.listener?.cancel();
    // A script may keep a finished sequence, and its generator would keep every snapshot inexact.
    this.steps = this.listener = undefined;
  }

  step(): void {
    if (this.listener && !this.heard) return;
    const data = this.heard?.data;
    this.listener = this.heard = undefined;
    const { done, value } = (this.steps as Steps<unknown>).next(data);
    if (done || this.done) this.cancel();
    else if (value instanceof EventWait) {
      this.listener = listen(this.owner as ScriptBase, value.event, (data) => {
        this.heard = { data };
        this.listener?.cancel();
      });
    } else if (value !== undefined) throw new Error("To wait, write yield* with the star, as in yield* wait(1).");
  }
}

/** Runs a generator up to its first wait now, and the rest over the ticks to come: `sequence(this, this.intro())`. */
export function sequence(script: ScriptBase, steps: Steps<unknown>): Sequence {
  const made = new Sequence(script, steps);
  try {
    made.step();
  } catch (error) {
    made.cancel();
    throw error;
  }
  return made;
}

export function* wait(seconds: number): Steps {
  for (let ticks = ticksIn(seconds); ticks > 0; ticks--) yield;
}

export function* waitUntil(condition: () => unknown): Steps {
  while (!condition()) yield;
}

/** Waits for the next such event, and gives its data. */
export function* waitFor<Data>(event: GameEvent<Data>): Steps<Data> {
  return (yield new EventWait(event)) as Data;
}
