import type { Game } from "../core/game.ts";
import { TICK_SECONDS } from "../core/scheduler.ts";
import { listenToDevices } from "../input/listen.ts";
import { createGl } from "../render/create-gl.ts";
import { Renderer } from "../render/renderer.ts";
import type { ScreenFrame } from "../render/screen-frame.ts";
import { CanvasFit } from "./canvas-fit.ts";
import { Page } from "./page.ts";

/** Runs a game in a canvas: real time, input devices and drawing. */
export class Player {
  readonly renderer: Renderer;
  /** While paused it draws, and ticks only through `game.step`. */
  paused = false;
  readonly #fit: CanvasFit;
  readonly #running = new AbortController();
  readonly signal: AbortSignal = this.#running.signal;

  constructor(
    readonly game: Game,
    readonly canvas: HTMLCanvasElement,
  ) {
    this.#fit = new CanvasFit(canvas, game.settings);
    // Resizing a canvas that has a context waits for the driver.
    Object.assign(canvas, { width: this.frame.width, height: this.frame.height });
    const gl = createGl(canvas);
    this.renderer = new Renderer(game, gl);
    // The driver compiles while the scene loads.
    this.renderer.preload();
    listenToDevices(game, this);
    game.use(Page).open(this);
    const stopDrawing = game.tasks.add({ name: "Draw", phase: "Render", group: "Draw", run: () => this.#draw() });
    this.#running.signal.addEventListener("abort", () => {
      stopDrawing();
      this.renderer.dispose();
      gl.dispose();
    });
  }

  get frame(): Readonly<ScreenFrame> {
    return this.#fit.frame;
  }

  /** Waits for what the first frame shows, draws it, and starts the clock. */
  async start(): Promise<void> {
    this.renderer.prepare();
    await this.game.resources.idle();
    // Characters would otherwise open in the pose that they were bound in, and what the first tick spawns would pop in.
    const maySpawn = this.game.resources.catalog.entries.some(({ kind }) => kind === "prefab" || kind === "model");
    if (!this.paused && (maySpawn || this.game.findStore("animator"))) await this.game.stepTo(this.game.tick + 1);
    this.advance(0);
    // What was spawned, fonts, and the images that scripts draw are asked for only by drawing.
    if (this.game.resources.loadingCount > 0) {
      await this.game.resources.idle();
      this.advance(0);
    }
    let last: number | undefined;
    const onFrame = (now: number): void => {
      if (this.#running.signal.aborted) return;
      requestAnimationFrame(onFrame);
      this.advance((now - (last ?? now)) / 1000);
      last = now;
    };
    requestAnimationFrame(onFrame);
  }

  /** One frame: the ticks that `seconds` of real time call for, then drawing. */
  advance(seconds: number): void {
    const { game } = this;
    for (let due = this.paused ? 0 : game.clock.advance(seconds, game.timeScale); due > 0 && game.step(); ) due--;
    game.render();
  }

  stop(): void {
    this.#running.abort();
  }

  #draw(): void {
    const { game, canvas, renderer } = this;
    const { width, height, scale } = this.frame;
    if (canvas.width !== width || canvas.height !== height) renderer.gl.setSize(width, height, false);
    const alpha = this.paused || game.tickIsPaused || game.tick === 0 ? 1 : game.clock.alpha;
    const screen = { width: Math.round(width / scale), height: Math.round(height / scale), scale };
    renderer.drawGame({ alpha, time: game.time - (1 - alpha) * TICK_SECONDS, screen });
  }
}
