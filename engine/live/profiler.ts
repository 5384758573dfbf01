import { PHASES, type Task, taskName } from "../core/scheduler.ts";
import type { Stop } from "../core/signal.ts";
import type { Player } from "../player/player.ts";
import { resourceRows } from "../player/resource-rows.ts";
import { Scripts } from "../script/scripts.ts";
import { wrapHooks, wrapMethod } from "./hooks.ts";

const HOOKS = /^(start|update|draw|duringCollision|defineSounds|on[A-Z]\w*)$/;

/** Times are milliseconds of the main thread. */
export interface FrameProfile {
  total: number;
  tasks: Record<string, number>;
  /** By path. These are a part of the tasks that call them. */
  scripts: Record<string, number>;
  drawCalls: number;
  triangles: number;
}

export interface Profile {
  frames: FrameProfile[];
  order: { phase: string; name: string; depends: string[] }[];
  entities: number;
  resourceBytes: number;
}

/** Times a player's frames. It wraps tasks and hooks only while it exists, so nothing else pays for it. */
export class Profiler {
  readonly #frames: FrameProfile[] = [];
  readonly #tasks = new Map<Task, Stop>();
  #hooks: { classes: unknown; stop: Stop } | undefined;
  #frame: FrameProfile | undefined;
  #isInScript = false;

  constructor(private readonly player: Player) {
    // A frame is several renders, and three would count only the last.
    player.renderer.gl.info.autoReset = false;
  }

  measure(runFrame: () => void): void {
    this.#wrapWhatIsNew();
    const { info } = this.player.renderer.gl;
    const frame: FrameProfile = { total: 0, tasks: {}, scripts: {}, drawCalls: 0, triangles: 0 };
    info.reset();
    this.#frame = frame;
    const start = performance.now();
    runFrame();
    const total = performance.now() - start;
    this.#frame = undefined;
    this.#frames.push({ ...frame, total, drawCalls: info.render.calls, triangles: info.render.triangles });
  }

  /** With the frames since the last call. */
  take(): Profile {
    const { tasks, world, resources } = this.player.game;
    return {
      frames: this.#frames.splice(0),
      order: PHASES.flatMap((phase) =>
        tasks.order(phase).map((task) => ({ phase, name: taskName(task), depends: [...(task.depends ?? [])] })),
      ),
      entities: world.entities.size,
      resourceBytes: resourceRows(resources).reduce((sum, { bytes }) => sum + bytes, 0),
    };
  }

  stop(): void {
    for (const stop of this.#tasks.values()) stop();
    this.#hooks?.stop();
    this.player.renderer.gl.info.autoReset = true;
  }

  #time(times: Record<string, number> | undefined, name: string, call: () => unknown): unknown {
    const start = performance.now();
    try {
      return call();
    } finally {
      if (times) times[name] = (times[name] ?? 0) + performance.now() - start;
    }
  }

  #wrapWhatIsNew(): void {
    const { game } = this.player;
    for (const task of PHASES.flatMap((phase) => game.tasks.order(phase))) {
      if (this.#tasks.has(task)) continue;
      const name = taskName(task);
      this.#tasks.set(
        task,
        wrapMethod(task, "run", (call) => this.#time(this.#frame?.tasks, name, call)),
      );
    }
    const { classes } = game.use(Scripts);
    if (this.#hooks?.classes === classes) return;
    this.#hooks?.stop();
    const stop = wrapHooks(game, HOOKS, (call, path) => {
      if (this.#isInScript) return call();
      this.#isInScript = true;
      try {
        return this.#time(this.#frame?.scripts, path, call);
      } finally {
        this.#isInScript = false;
      }
    });
    this.#hooks = { classes, stop };
  }
}
