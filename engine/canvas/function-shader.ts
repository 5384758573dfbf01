import { DataTexture, LinearFilter } from "three";
import { packed } from "./colors.ts";

/**
 * Gives the colour of each pixel, with u = x / width and v = y / height from the top left. A colour is a string, or
 * red, green, blue and perhaps alpha from 0 to 1.
 */
export type FunctionShader = (u: number, v: number) => string | readonly number[];

const MAX_SIDE = 4096;

/** The picture that a function shader painted. */
export class Shaded {
  readonly texture: DataTexture;
  isPainted = false;
  readonly #pixels: Uint8ClampedArray;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
      throw new Error(`A function shader has 1 to ${MAX_SIDE} pixels a side, not ${width} × ${height}.`);
    }
    this.#pixels = new Uint8ClampedArray(width * height * 4);
    this.texture = new DataTexture(new Uint8Array(this.#pixels.buffer), width, height);
    Object.assign(this.texture, { premultiplyAlpha: true, magFilter: LinearFilter, minFilter: LinearFilter });
  }

  paint(shader: FunctionShader): void {
    const { width, height } = this;
    const pixels = this.#pixels;
    const words = new DataView(pixels.buffer);
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at += 4) {
        const color = shader(x / width, y / height);
        if (typeof color !== "object") words.setInt32(at, packed(color));
        else for (let channel = 0; channel < 4; channel++) pixels[at + channel] = (color[channel] ?? 1) * 255;
      }
    }
    this.texture.needsUpdate = this.isPainted = true;
  }

  dispose(): void {
    this.texture.dispose();
  }
}
