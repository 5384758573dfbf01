import type { Stop } from "./signal.ts";

export const TICKS_PER_SECOND = 60;
export const TICK_SECONDS: number = 1 / TICKS_PER_SECOND;

export const PHASES = ["Input", "Update", "Render"] as const;
export type Phase = (typeof PHASES)[number];

export interface Task {
  /** For errors and the profiler. */
  name?: string;
  /** Input and Update run once a tick. Render runs once a frame, and must only read the simulation. */
  phase: Phase;
  /** Any name. The engine's own include Logic, Physics and Animation. */
  group?: string;
  /** Groups whose tasks all run before this one. */
  depends?: readonly string[];
  /** Seconds between runs, rounded to whole ticks (frames, in Render). */
  interval?: number;
  /** An Update task is skipped while the game is paused, unless this is set. */
  whilePaused?: boolean;
  /** `dt` is the time that one run stands for, in seconds. */
  run(dt: number): void;
}

export function taskName(task: Task): string {
  return (
    task.name ?? (task.run.name !== "run" && task.run.name ? task.run.name : `unnamed ${task.group ?? task.phase} task`)
  );
}

function prerequisites(task: Task, tasks: readonly Task[]): Task[] {
  return tasks.filter((other) => other !== task && other.group !== undefined && task.depends?.includes(other.group));
}

function describeCycle(waiting: readonly Task[]): string {
  const trail: Task[] = [];
  let task = waiting[0];
  for (; !trail.includes(task); task = prerequisites(task, waiting)[0]) trail.push(task);
  return [...trail.slice(trail.indexOf(task)), task].map((step) => `"${taskName(step)}"`).join(" waits for ");
}

function resolveOrder(tasks: readonly Task[], phase: Phase): Task[] {
  const waiting = tasks.filter((task) => task.phase === phase);
  for (const task of waiting) {
    const late = prerequisites(task, tasks).find((other) => PHASES.indexOf(other.phase) > PHASES.indexOf(phase));
    if (late) {
      throw new Error(
        `"${taskName(task)}" in ${phase} cannot wait for "${taskName(late)}" in the later ${late.phase}.`,
      );
    }
  }
  const order: Task[] = [];
  while (waiting.length > 0) {
    const next = waiting.findIndex((task) => prerequisites(task, waiting).length === 0);
    if (next < 0) throw new Error(`Tasks wait for each other: ${describeCycle(waiting)}.`);
    order.push(...waiting.splice(next, 1));
  }
  return order;
}

/** Runs each task after the groups that it depends on, and otherwise in the order added. */
export class Scheduler {
  #tasks: readonly Task[] = [];
  #orders: readonly Task[][] = [[], [], []];

  /** Throws, and adds nothing, if no order is possible. */
  add(task: Task): Stop {
    if (!PHASES.includes(task.phase)) throw new Error(`"${task.phase}" is no phase. Use ${PHASES.join(", ")}.`);
    if (!((task.interval ?? 0) >= 0)) throw new Error(`The interval of "${taskName(task)}" must be 0 or more.`);
    this.#replace([...this.#tasks, task]);
    return () => this.#replace(this.#tasks.filter((other) => other !== task));
  }

  order(phase: Phase): readonly Task[] {
    return this.#orders[PHASES.indexOf(phase)];
  }

  /** `turn` counts the phase's runs from 1. A task that throws is passed to `onError`, and the others go on. */
  run(phase: Phase, turn: number, onError: (error: unknown, task: Task) => void, isPaused: boolean = false): void {
    let tasks = this.#tasks;
    let order = this.order(phase);
    for (let at = 0; at < order.length; at++) {
      const task = order[at];
      const period = task.interval ? Math.max(1, Math.round(task.interval * TICKS_PER_SECOND)) : 1;
      try {
        if (turn % period === 0 && (!isPaused || task.whilePaused)) task.run(period * TICK_SECONDS);
      } catch (error) {
        onError(error, task);
      }
      if (tasks === this.#tasks) continue;
      // A task may add or remove tasks, as when a script first uses a feature. Those added run in this same turn.
      const done = order.slice(0, at + 1);
      tasks = this.#tasks;
      order = [...done, ...this.order(phase).filter((other) => !done.includes(other))];
    }
  }

  #replace(tasks: readonly Task[]): void {
    this.#orders = PHASES.map((phase) => resolveOrder(tasks, phase));
    this.#tasks = tasks;
  }
}
