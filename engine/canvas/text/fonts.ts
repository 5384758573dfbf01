import type { WebGLRenderer } from "three";
import type { AssetRef } from "../../core/assets.ts";
import type { Loader, Resource, Resources } from "../../core/resources.ts";
import { Atlas } from "./atlas.ts";
import { Typeface } from "./typeface.ts";

/** These have the same widths, which `widths.ts` knows. The browser finds other scripts' characters by itself. */
const DEFAULT_FAMILY = 'Arial,Helvetica,"Liberation Sans",Arimo,sans-serif';

let loadedFonts = 0;

const fontLoader: Loader<FontFace> = {
  kinds: ["font"],
  async load(_, bytes) {
    const face = await new FontFace(`diorama${++loadedFonts}`, await bytes()).load();
    document.fonts.add(face);
    return face;
  },
  free: (face) => document.fonts.delete(face),
};

/** The typefaces of one renderer, and the atlas that they share. A font stays loaded from its first use on. */
export class Fonts {
  readonly atlas: Atlas;
  readonly #context = new OffscreenCanvas(256, 256).getContext("2d", { willReadFrequently: true });
  readonly #files = new Map<string, Resource<FontFace>>();
  /** Regular and bold. */
  readonly #typefaces = new WeakMap<object, Typeface[]>();

  constructor(
    gl: WebGLRenderer,
    private readonly resources: Resources,
  ) {
    this.atlas = new Atlas(gl);
  }

  /** Nothing while the font loads, and the default if it fails. */
  typeface(font: AssetRef | string | null | undefined, bold: boolean): Typeface | undefined {
    const file = font ? this.#file(font) : undefined;
    if (file?.status === "loading") return undefined;
    const face = file?.value;
    let weights = this.#typefaces.get(face ?? this);
    if (!weights) {
      weights = [];
      this.#typefaces.set(face ?? this, weights);
    }
    const context = this.#context as OffscreenCanvasRenderingContext2D;
    weights[+bold] ??= new Typeface(this.atlas, context, (face ? `${face.family},` : "") + DEFAULT_FAMILY, bold);
    return weights[+bold];
  }

  dispose(): void {
    this.atlas.clear();
    for (const file of this.#files.values()) file.release();
  }

  #file(font: AssetRef | string): Resource<FontFace> {
    const key = typeof font === "string" ? font : font.asset;
    if (!this.#files.has(key)) this.#files.set(key, this.resources.acquire(font, fontLoader));
    return this.#files.get(key) as Resource<FontFace>;
  }
}
