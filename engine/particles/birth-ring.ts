import { DataTexture, IntType, MathUtils, RGBAIntegerFormat } from "three";
import { writeBirths } from "./births.ts";
import type { Emitter } from "./emitter.ts";
import { MOST_PARTICLES } from "./fields.ts";
import { BIRTH_SIZE, BIRTHS_PER_ROW } from "./glsl.ts";

const ROW_SIZE = BIRTHS_PER_ROW * BIRTH_SIZE;

/** An emitter's particles on the GPU. A frame sends only those that are new. */
export class BirthRing {
  texture: DataTexture | undefined;
  capacity = 0;
  /** The serial number of the oldest that may be alive. */
  first = 0;
  count = 0;
  #floats = new Float32Array(0);
  #written = 0;
  #key = "";

  /** The next `follow` writes everything again. */
  forget(): void {
    this.#written = 0;
  }

  follow({ puffs, born, seed, revision, values }: Emitter): void {
    this.first = Math.max(puffs[0]?.first ?? born, born - MOST_PARTICLES);
    this.count = born - this.first;
    if (this.count === 0) return;
    if (this.count > this.capacity) this.#grow();
    const key = `${revision} ${values.space}`;
    if (key !== this.#key) this.forget();
    this.#key = key;
    const from = Math.max(this.first, this.#written);
    if (from >= born) return;
    for (let at = puffs.length - 1; at >= 0 && puffs[at].first + puffs[at].count > from; at--) {
      writeBirths(puffs[at], from, seed, values.space === "local", this.#floats);
    }
    const texture = this.texture as DataTexture;
    // three sends each range as one row.
    for (let row = Math.floor(from / BIRTHS_PER_ROW); row * BIRTHS_PER_ROW < born; row++) {
      texture.addUpdateRange((row * ROW_SIZE) % this.#floats.length, ROW_SIZE);
    }
    texture.needsUpdate = true;
    this.#written = born;
  }

  dispose(): void {
    this.texture?.dispose();
  }

  #grow(): void {
    this.dispose();
    this.forget();
    this.capacity = Math.max(BIRTHS_PER_ROW, MathUtils.ceilPowerOfTwo(this.count));
    this.#floats = new Float32Array(this.capacity * BIRTH_SIZE);
    const words = new Int32Array(this.#floats.buffer);
    this.texture = new DataTexture(words, ROW_SIZE / 4, this.capacity / BIRTHS_PER_ROW, RGBAIntegerFormat, IntType);
  }
}
