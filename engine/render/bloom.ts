import { type Camera, HalfFloatType, type Texture, type Vector2, WebGLRenderTarget } from "three";
import { bloomBlurProgram, bloomPickProgram } from "../shader/builtin-programs.ts";
import type { Renderer } from "./renderer.ts";
import { Surface } from "./surface.ts";

const LEVELS = 6;

function createLevels(): WebGLRenderTarget[] {
  return Array.from({ length: LEVELS }, () => new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false }));
}

/** Blurs the bright parts of the bound scene by halving them again and again, and mixing the sizes on the way back. */
export class Bloom {
  readonly #down = createLevels();
  readonly #up = createLevels();
  readonly #pick: Surface;
  readonly #blur: Surface;

  constructor(private readonly renderer: Renderer) {
    this.#pick = new Surface(renderer, bloomPickProgram);
    this.#blur = new Surface(renderer, bloomBlurProgram);
    this.#pick.refresh();
    this.#blur.refresh();
  }

  draw(camera: Camera, size: Vector2, threshold: number, spread: number): Texture {
    const [down, up] = [this.#down, this.#up];
    // Past this height the levels stop growing, so that the glow is no tighter on a dense screen.
    const scale = Math.min(0.5, 540 / size.y);
    for (let level = 0; level < LEVELS; level++) {
      const [width, height] = [size.x, size.y].map((length) => Math.ceil((length * scale) / 2 ** level));
      down[level].setSize(width, height);
      up[level].setSize(width, height);
    }
    const blur = (source: Texture, other: Texture, keep: number, target: WebGLRenderTarget): Texture => {
      this.#blur.refresh({ keep });
      this.#blur.uniforms.source.value = source;
      this.#blur.uniforms.other.value = other;
      this.renderer.drawScreen(this.#blur, camera, { target, linear: true, raw: true });
      return target.texture;
    };
    this.#pick.refresh({ threshold });
    this.renderer.drawScreen(this.#pick, camera, { target: down[0], linear: true, raw: true });
    let glow = down[0].texture;
    for (let level = 1; level < LEVELS; level++) glow = blur(glow, glow, 0, down[level]);
    for (let level = LEVELS - 2; level >= 0; level--) glow = blur(glow, down[level].texture, 1 - spread, up[level]);
    return glow;
  }

  dispose(): void {
    for (const part of [...this.#down, ...this.#up, this.#pick, this.#blur]) part.dispose();
  }
}
