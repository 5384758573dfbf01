import { Entity } from "../core/entity.ts";
import type { Feature } from "../core/game.ts";
import { TICKS_PER_SECOND } from "../core/scheduler.ts";
import type { Owner } from "./owner.ts";
import { Scripts } from "./scripts.ts";

export function ticksIn(seconds: number): number {
  if (!(seconds >= 0)) throw new Error(`Expected a number of seconds, not ${seconds}.`);
  return Math.round(seconds * TICKS_PER_SECOND);
}

/** Something that goes on over ticks, from the one after it was made: a timer, tween or sequence. */
export abstract class Job {
  /** It has finished or been cancelled. */
  done = false;
  readonly madeAt: number;

  constructor(readonly owner: Owner) {
    this.madeAt = owner.game.tick;
    owner.game.use(Jobs).add(this);
  }

  cancel(): void {
    this.done = true;
  }

  /** Lets a sequence wait for it, with `yield*`. */
  *[Symbol.iterator](): Generator<undefined, void> {
    while (!this.done) yield;
  }

  /** @internal */
  abstract step(): void;
}

/** Steps every job, in the order made, after the scripts' updates. */
export const Jobs: Feature<{ add(job: Job): void }> = (game) => {
  const scripts = game.use(Scripts);
  const jobs = game.state.track("jobs", new Set<Job>());
  const run = (): void => {
    for (const job of jobs) {
      const { owner } = job;
      const isEntity = owner instanceof Entity;
      const runs = isEntity ? owner.active && !game.tickIsPaused : scripts.runs(owner);
      if (!runs && !(isEntity ? owner.alive : scripts.isAttached(owner))) job.cancel();
      try {
        if (runs && !job.done && job.madeAt < game.tick) job.step();
      } catch (error) {
        job.cancel();
        if (isEntity) game.reportError(error, "", `On "${owner.name}"`);
        else scripts.fail(owner, error);
      }
      if (job.done) jobs.delete(job);
    }
    scripts.startPending();
  };
  game.tasks.add({ name: "Timers and tweens", phase: "Update", group: "Logic", whilePaused: true, run });
  return { add: (job) => jobs.add(job) };
};
