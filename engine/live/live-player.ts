import { Player } from "../player/player.ts";
import { DrawWatch } from "./draw-watch.ts";
import { Profiler } from "./profiler.ts";
import type { Timeline } from "./timeline.ts";

/** The player of an export, with its ticks going through a timeline. */
export class LivePlayer extends Player {
  /** Whether project code that runs now is drawing, and so may read the wall clock. */
  isDrawing = false;
  #profiler: Profiler | undefined;
  #drawWatch = new DrawWatch(this.game);
  #watchedCode: unknown;

  constructor(
    readonly timeline: Timeline,
    canvas: HTMLCanvasElement,
  ) {
    super(timeline.game, canvas);
    this.paused = true;
  }

  get profiler(): Profiler | undefined {
    return this.#profiler;
  }

  setProfiling(isOn: boolean): void {
    if (isOn === (this.#profiler !== undefined)) return;
    this.#profiler?.stop();
    this.#profiler = isOn ? new Profiler(this) : undefined;
  }

  override advance(seconds: number): void {
    if (this.#profiler && !this.paused) this.#profiler.measure(() => this.#runFrame(seconds));
    else this.#runFrame(seconds);
  }

  #runFrame(seconds: number): void {
    const { game, timeline } = this;
    let due = this.paused ? 0 : game.clock.advance(seconds, game.timeScale);
    // A tick may pause it, at the end of a replay.
    while (due > 0 && !this.paused && timeline.step()) due--;
    if (this.#watchedCode !== timeline.hot.code.source) this.#drawWatch = new DrawWatch(game);
    this.#watchedCode = timeline.hot.code.source;
    this.isDrawing = true;
    // The checks would count as the game's own time.
    if (this.#profiler) game.render();
    else this.#drawWatch.render();
    this.isDrawing = false;
  }
}
