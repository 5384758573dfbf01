import type { Texture } from "three";
import type { Quads } from "../quads/quads.ts";

/** What a canvas needs of `Quads`. */
export interface QuadSink extends Pick<Quads, "image" | "triangle" | "box" | "ellipse"> {
  place(...corner: Parameters<Quads["place"]>): QuadSink;
}

const [IMAGE, TRIANGLE, BOX, ELLIPSE] = [0, 1, 2, 3];
/** Nine for the place, then the kind, the colour and four details. */
const SIZE = 15;

/** Keeps a frame's quads, since `draw` runs once and each camera then shows its part in depth order. */
export class Recording implements QuadSink {
  count = 0;
  readonly #numbers: number[] = [];
  readonly #textures: (Texture | undefined)[] = [];

  place(...corner: Parameters<Quads["place"]>): this {
    for (let at = 0; at < 9; at++) this.#numbers[this.count * SIZE + at] = corner[at];
    return this;
  }

  image(texture: Texture, u0: number, v0: number, u1: number, v1: number, color: number, flags = 0): void {
    this.#add(IMAGE | flags, color, u0, v0, u1, v1, texture);
  }

  triangle(color: number): void {
    this.#add(TRIANGLE, color);
  }

  box(color: number, radius = 0, stroke = 0): void {
    this.#add(BOX, color, radius, stroke);
  }

  ellipse(color: number, stroke = 0): void {
    this.#add(ELLIPSE, color, stroke);
  }

  replay(quads: Quads, from: number, to: number): void {
    const n = this.#numbers;
    for (let index = from; index < to; index++) {
      const at = index * SIZE;
      const [kind, color, texture] = [n[at + 9], n[at + 10], this.#textures[index]];
      quads.place(n[at], n[at + 1], n[at + 2], n[at + 3], n[at + 4], n[at + 5], n[at + 6], n[at + 7], n[at + 8]);
      if (texture) quads.image(texture, n[at + 11], n[at + 12], n[at + 13], n[at + 14], color, kind);
      else if (kind === TRIANGLE) quads.triangle(color);
      else if (kind === BOX) quads.box(color, n[at + 11], n[at + 12]);
      else quads.ellipse(color, n[at + 11]);
    }
  }

  #add(kind: number, color: number, a = 0, b = 0, c = 0, d = 0, texture?: Texture): void {
    const n = this.#numbers;
    const at = this.count * SIZE + 9;
    n[at] = kind;
    n[at + 1] = color;
    n[at + 2] = a;
    n[at + 3] = b;
    n[at + 4] = c;
    n[at + 5] = d;
    this.#textures[this.count++] = texture;
  }
}
