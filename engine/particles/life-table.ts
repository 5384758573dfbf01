import { DataTexture, FloatType, RGBAFormat } from "three";
import { sampleCurve, sampleGradient } from "../core/sampling.ts";
import type { Picture } from "../quads/picture.ts";
import type { SheetFrame } from "../render/sheet.ts";
import type { ParticleValues } from "./fields.ts";
import { LIFE_STEPS } from "./glsl.ts";

/** A frame's centre and size, in untrimmed widths. A negative width marks one that is stored turned. */
function boxOf({ width, height, trim, rotated }: SheetFrame): number[] {
  const [across, down] = trim?.size ?? [width, height];
  const [left, top] = trim?.offset ?? [0, 0];
  const box = [left + (width - across) / 2, (down - height) / 2 - top, rotated ? -width : width, height];
  return box.map((pixels) => pixels / across);
}

/** What changes over a particle's life, as the texture that the vertex stage reads. */
export class LifeTable {
  readonly #numbers = new Float32Array(LIFE_STEPS * 16);
  readonly texture = new DataTexture(this.#numbers, LIFE_STEPS, 4, RGBAFormat, FloatType);
  /** The most that the size is multiplied by. */
  largest = 1;
  #key = "";

  follow({ colorOverLife, sizeOverLife, clip }: ParticleValues, picture: Picture): void {
    const { frames, animations } = picture.sheet;
    const chosen = animations[clip]?.frames.flatMap((index) => frames[index] ?? []) ?? [];
    const looks = (chosen.length > 0 ? chosen : frames).map((frame) => [picture.uvOf(frame), boxOf(frame)]);
    // A script may write other fields every tick.
    const key = JSON.stringify([colorOverLife, sizeOverLife, looks]);
    if (key === this.#key) return;
    this.#key = key;
    this.largest = Math.max(...sizeOverLife.map(({ value }) => value));
    for (let step = 0; step < LIFE_STEPS; step++) {
      const [life, next] = [step / (LIFE_STEPS - 1), (step + 1) / (LIFE_STEPS - 1)];
      const rows = [
        sampleGradient(colorOverLife, life),
        [sampleCurve(sizeOverLife, life), sampleCurve(sizeOverLife, next)],
        ...looks[Math.floor((step / LIFE_STEPS) * looks.length)],
      ];
      for (const [row, numbers] of rows.entries()) this.#numbers.set(numbers, (row * LIFE_STEPS + step) * 4);
    }
    this.texture.needsUpdate = true;
  }
}
