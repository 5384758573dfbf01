import type { Texture } from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Stop } from "../core/signal.ts";
import { Picture } from "../quads/picture.ts";
import type { Renderer } from "../render/renderer.ts";
import { type FunctionShader, Shaded } from "./function-shader.ts";
import { Recent } from "./recent.ts";
import { Fonts } from "./text/fonts.ts";

/** How many frames an unused thing is kept. Pictures stay long, since loading one again shows as a gap. */
const PICTURE_FRAMES = 3600;
const SHADED_FRAMES = 120;

/** What a canvas draws with. It loads on first use, since `draw` holds no handles. */
export class Supplies {
  readonly fonts: Fonts;
  readonly #pictures = new Recent<Picture>(PICTURE_FRAMES);
  readonly #cached = new Recent<Shaded>(SHADED_FRAMES);
  readonly #uncached = new Recent<Shaded>(1);
  #uncachedCount = 0;
  readonly #stop: Stop;

  constructor(private readonly renderer: Renderer) {
    this.fonts = new Fonts(renderer.gl, renderer.game.resources);
    this.#stop = renderer.contextRestored.on(() => this.fonts.atlas.clear());
  }

  picture(image: AssetRef | string): Picture {
    const ref = typeof image === "string" ? { asset: image } : image;
    return this.#pictures.get(ref.asset, () => new Picture(this.renderer, ref));
  }

  shade(shader: FunctionShader, width: number, height: number, cache: string | number | undefined): Texture {
    const create = (): Shaded => new Shaded(width, height);
    // The function's text is in the key, so that editing it shows at once.
    const shaded =
      cache === undefined
        ? this.#uncached.get(`${width} ${height} ${this.#uncachedCount++}`, create)
        : this.#cached.get(`${width} ${height} ${cache} ${shader}`, create);
    if (cache === undefined || !shaded.isPainted) shaded.paint(shader);
    return shaded.texture;
  }

  nextFrame(): void {
    this.#uncachedCount = 0;
    for (const cache of [this.fonts.atlas, this.#pictures, this.#cached, this.#uncached]) cache.nextFrame();
  }

  dispose(): void {
    this.#stop();
    for (const cache of [this.fonts, this.#pictures, this.#cached, this.#uncached]) cache.dispose();
  }
}
