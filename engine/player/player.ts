import type { Game } from "../core/game.ts";
import { TICK_SECONDS } from "../core/scheduler.ts";
import { listenToDevices } from "../input/listen.ts";
import { createGl } from "../render/create-gl.ts";
import { Renderer } from "../render/renderer.ts";
import { screenFrame } from "../render/screen-frame.ts";
import { Page } from "./page.ts";

/** Runs a game in a canvas: real time, input devices and drawing. */
export class Player {
  readonly renderer: Renderer;
  /** While paused it draws, and ticks only through `game.step`. */
  paused = false;
  #padding = "";
  #windowSize = "";
  readonly #running = new AbortController();
  readonly signal: AbortSignal = this.#running.signal;

  constructor(
    readonly game: Game,
    readonly canvas: HTMLCanvasElement,
  ) {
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

  /** Waits for what the first frame shows, draws it, and starts the clock. */
  async start(): Promise<void> {
    this.renderer.prepare();
    await this.game.resources.idle();
    // Characters would otherwise open in the pose that they were bound in.
    if (!this.paused && (this.game.findStore("skin") || this.game.findStore("animator"))) this.game.step();
    this.advance(0);
    // Fonts, and the images that scripts draw, are asked for only by drawing.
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
    const density = devicePixelRatio;
    // Old bars would keep a canvas from shrinking below their size.
    if (`${innerWidth} ${innerHeight}` !== this.#windowSize) canvas.style.padding = this.#padding = "";
    this.#windowSize = `${innerWidth} ${innerHeight}`;
    const { x, y, width, height, scale } = screenFrame(game.settings, canvas, density);
    // Bars are padding, so that touches on them still reach the game.
    const { clientWidth, clientHeight } = canvas;
    const sides = [y, clientWidth * density - x - width, clientHeight * density - y - height, x];
    const padding = sides.map((side) => `${side < 1 ? 0 : side / density}px`).join(" ");
    if (padding !== this.#padding) Object.assign(canvas.style, { padding, boxSizing: "border-box" });
    this.#padding = padding;
    if (canvas.width !== width || canvas.height !== height) renderer.gl.setSize(width, height, false);
    const alpha = this.paused || game.tickIsPaused || game.tick === 0 ? 1 : game.clock.alpha;
    const screen = { width: Math.round(width / scale), height: Math.round(height / scale), scale };
    renderer.drawGame({ alpha, time: game.time - (1 - alpha) * TICK_SECONDS, screen });
  }
}
