import { messageOf, type Problem } from "../core/problem.ts";
import { TICKS_PER_SECOND } from "../core/scheduler.ts";
import type { PlayStatus } from "../player/messages.ts";
import type { LiveEdit } from "../replay/edits.ts";
import { differenceFrom } from "../replay/repeat.ts";
import { printReplay, type Replay } from "../replay/replay.ts";
import { LivePlayer } from "./live-player.ts";
import type { CodeSource } from "./project-code.ts";
import type { Timeline } from "./timeline.ts";

export type Report = (problem: Omit<Problem, "severity"> & { severity: Problem["severity"] | "info" }) => void;

/** Carries out the editor's play controls on a timeline and its player, one at a time. */
export class Session {
  player!: LivePlayer;
  /** While it is, what the game logs has been seen before. */
  isSilent = false;
  #isPaused = false;
  #follows: boolean;
  #speed = 1;
  #isProfiling = false;
  #differsAt: number | undefined;
  #checksums: string[] | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #jobs = 0;
  #seeks = 0;
  /** The code to go back to if the newest throws before this tick. */
  #trial: { source: CodeSource; until: number } | undefined;

  constructor(
    readonly timeline: Timeline,
    replay: Replay,
    private readonly report: Report,
    /** A job has ended. */
    private readonly onSettled: () => void,
  ) {
    this.#follows = replay.ticks > 0;
    this.#checksums = replay.checksums;
    timeline.opened.on((game) => game.problems.on((problem) => this.isSilent || report(problem)));
    timeline.ticked.on(() => this.#afterTick());
  }

  get status(): PlayStatus {
    const { game, end, swapTicks } = this.timeline;
    return {
      tick: game.tick,
      end,
      isPaused: this.#isPaused,
      follows: this.#follows,
      isBusy: this.#jobs > 0,
      swaps: swapTicks,
      differsAt: this.#differsAt,
    };
  }

  /** Resolves once the first frame is drawn. */
  async start(canvas: HTMLCanvasElement): Promise<void> {
    // Made before the scene loads, so that the driver compiles meanwhile.
    const stop = this.timeline.opened.on(() => {
      this.player = new LivePlayer(this.timeline, canvas);
    });
    await this.timeline.open().finally(stop);
    await this.player.start();
    this.#settle();
  }

  setSpeed(speed: number): void {
    this.player.game.clock.timeScale = this.#speed = speed;
  }

  setProfiling(isOn: boolean): void {
    this.#isProfiling = isOn;
    this.player.setProfiling(isOn);
  }

  pause(isPaused: boolean): Promise<void> {
    return this.#job(async () => {
      this.#isPaused = isPaused;
      await this.#takeOverIfDue();
    });
  }

  follow(follows: boolean): Promise<void> {
    return this.#job(async () => {
      const { game, end } = this.timeline;
      if (follows && game.tick === end) await this.#silently(() => this.timeline.seek(0));
      this.#follows = follows && end > 0;
      this.#isPaused = !this.#follows;
    });
  }

  step(): Promise<void> {
    return this.#job(async () => {
      this.#isPaused = true;
      while (!this.timeline.step()) await this.timeline.game.resources.idle();
    });
  }

  /** A newer call makes this one give up. */
  seek(tick: number): Promise<void> {
    const turn = ++this.#seeks;
    const isWanted = (): boolean => turn === this.#seeks;
    return this.#job(async () => {
      this.#isPaused = true;
      this.#trial = undefined;
      if (isWanted()) await this.#silently(() => this.timeline.seek(tick, isWanted));
    });
  }

  replayToHere(): Promise<void> {
    return this.#job(async () => {
      this.#isPaused = true;
      this.#differsAt = this.#trial = undefined;
      await this.timeline.replayToHere();
    });
  }

  edit(edits: readonly LiveEdit[]): Promise<void> {
    return this.#job(() => {
      this.#leaveRecording();
      return this.timeline.edit(edits);
    });
  }

  swap(source: CodeSource): Promise<void> {
    return this.#job(async () => {
      const { timeline } = this;
      const good = timeline.hot.failures === 0 ? timeline.hot.code.source : undefined;
      const obstacle = await timeline.swap(source).catch((error) => {
        throw Object.assign(new Error(`${messageOf(error)} The last good code keeps running.`), {
          stack: error?.stack,
        });
      });
      this.#trial = good && { source: good, until: timeline.game.tick + TICKS_PER_SECOND };
      const message = obstacle ? `${obstacle}, so the run was replayed with the new code.` : "Running the new code.";
      this.report({ severity: "info", path: "", message });
    });
  }

  /** The text of a `.replay` of the run so far. */
  async makeReplay(): Promise<string | undefined> {
    let text: string | undefined;
    await this.#job(async () => {
      this.#isPaused = true;
      const { replay, repeats } = await this.#silently(() => this.timeline.toReplay());
      text = printReplay(replay);
      const message = "The same inputs gave another result. Does a script read the clock, or change state in draw?";
      if (!repeats) this.report({ severity: "warning", path: "", message });
    });
    return text;
  }

  #afterTick(): void {
    const { game, end, hot } = this.timeline;
    const message = this.#differsAt ? undefined : differenceFrom({ checksums: this.#checksums }, game);
    if (message) {
      this.#differsAt = game.tick;
      this.report({ severity: "error", path: "", message });
    }
    if (this.#follows && this.#jobs === 0 && (message || game.tick === end)) this.player.paused = this.#isPaused = true;
    const trial = this.#trial;
    if (!trial || (hot.failures === 0 && game.tick < trial.until)) return;
    this.#trial = undefined;
    if (hot.failures === 0) return;
    void this.#job(async () => {
      await this.timeline.swap(trial.source);
      this.report({ severity: "warning", path: "", message: "The new code threw, so the last good code is back." });
    });
  }

  async #takeOverIfDue(): Promise<void> {
    const { game, end } = this.timeline;
    if (this.#isPaused || (this.#follows && game.tick < end)) return;
    this.#leaveRecording();
    await this.timeline.cut();
  }

  #leaveRecording(): void {
    const { game, end } = this.timeline;
    if (this.#follows || game.tick < end) {
      // What was pressed while watching is stale, and what the recording holds down is not held now.
      game.outside.discardQueued();
      game.outside.send(["blur"]);
    }
    this.#follows = false;
    this.#checksums = this.#checksums?.slice(0, game.tick);
  }

  async #silently<Result>(work: () => Promise<Result>): Promise<Result> {
    this.isSilent = true;
    return work().finally(() => {
      this.isSilent = false;
    });
  }

  /** No tick runs, and no sound starts, until it and all before it have ended. */
  #job(run: () => unknown): Promise<void> {
    this.#jobs++;
    this.player.paused = true;
    const done = this.#work
      .then(run)
      .catch((error) => this.report({ severity: "error", path: "", message: messageOf(error), stack: error?.stack }))
      .then(() => this.#showPresentGame())
      .finally(() => {
        this.#jobs--;
        this.#settle();
      });
    this.#work = done.catch(() => undefined);
    return done;
  }

  async #showPresentGame(): Promise<void> {
    const old = this.player;
    if (old.game === this.timeline.game) return;
    // On a canvas of its own, under the old picture until it has one.
    const canvas = document.createElement("canvas");
    canvas.style.cssText = "position:fixed;inset:0;z-index:-1";
    old.canvas.after(canvas);
    this.player = new LivePlayer(this.timeline, canvas);
    await this.player.start();
    old.stop();
    old.game.dispose();
    old.renderer.gl.forceContextLoss();
    old.canvas.remove();
    canvas.style.position = canvas.style.zIndex = "";
  }

  #settle(): void {
    const { player } = this;
    player.paused = this.#isPaused || this.#jobs > 0;
    player.game.clock.timeScale = this.#speed;
    player.setProfiling(this.#isProfiling);
    this.onSettled();
  }
}
