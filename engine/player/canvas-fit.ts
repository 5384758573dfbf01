import type { Plain } from "../core/values.ts";
import { type ScreenFrame, screenFrame } from "../render/screen-frame.ts";

/** Keeps the picture's place in a canvas up to date, and the bars around it. */
export class CanvasFit {
  #frame!: ScreenFrame;
  /** What the frame was worked out from. */
  #window = { innerWidth: 0, innerHeight: 0 };
  #box = { clientWidth: -1, clientHeight: 0, density: 0 };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly settings: Plain,
  ) {}

  /** The same object until something changes. */
  get frame(): Readonly<ScreenFrame> {
    const { canvas } = this;
    if (innerWidth !== this.#window.innerWidth || innerHeight !== this.#window.innerHeight) {
      this.#window = { innerWidth, innerHeight };
      // Old bars would keep a canvas from shrinking below their size.
      canvas.style.padding = "";
      this.#box.density = 0;
    }
    const { clientWidth, clientHeight } = canvas;
    const density = devicePixelRatio;
    const box = this.#box;
    if (clientWidth === box.clientWidth && clientHeight === box.clientHeight && density === box.density)
      return this.#frame;
    this.#box = { clientWidth, clientHeight, density };
    this.#frame = screenFrame(this.settings, this.#box, density);
    const { x, y, width, height } = this.#frame;
    // Bars are padding, so that touches on them still reach the game.
    const sides = [y, clientWidth * density - x - width, clientHeight * density - y - height, x];
    const padding = sides.map((side) => `${side < 1 ? 0 : side / density}px`).join(" ");
    Object.assign(canvas.style, { padding, boxSizing: "border-box" });
    return this.#frame;
  }
}
