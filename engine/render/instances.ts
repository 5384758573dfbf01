import { grown } from "../core/grown.ts";
import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Transforms } from "../core/transforms.ts";
import type { Deformer } from "./deformer.ts";
import { blendBack } from "./interpolate.ts";

export const INSTANCE_SIZE = 16;

/** The spare row gets the slot. The rest of it is constant, or a deformer's. */
function copyMatrices(
  world: Float64Array,
  slots: Int32Array,
  first: number,
  end: number,
  out: Float32Array,
  start: number,
): void {
  for (let i = first, at = start; i < end; i++, at += INSTANCE_SIZE) {
    const slot = slots[i];
    const from = slot * MATRIX_SIZE;
    out[at] = world[from];
    out[at + 1] = world[from + 1];
    out[at + 2] = world[from + 2];
    out[at + 3] = slot;
    out[at + 4] = world[from + 3];
    out[at + 5] = world[from + 4];
    out[at + 6] = world[from + 5];
    out[at + 8] = world[from + 6];
    out[at + 9] = world[from + 7];
    out[at + 10] = world[from + 8];
    out[at + 12] = world[from + 9];
    out[at + 13] = world[from + 10];
    out[at + 14] = world[from + 11];
  }
}

/** The matrices of all that one pass draws, in one buffer that is uploaded once. */
export class Instances {
  matrices: Float32Array = new Float32Array(0);
  #used = 0;
  #uploaded = 0;
  #buffer: WebGLBuffer | undefined;
  #bufferLength = 0;

  constructor(private readonly context: WebGL2RenderingContext) {}

  reset(): this {
    this.#used = this.#uploaded = 0;
    return this;
  }

  /** Takes `slots` from one index up to another. Returns the index of the first number that it wrote. */
  add(transforms: Transforms, slots: Int32Array, from: number, to: number, alpha: number, deformer?: Deformer): number {
    const start = this.#used;
    this.#used += (to - from) * INSTANCE_SIZE;
    if (this.#used > this.matrices.length) this.#grow();
    const { matrices } = this;
    copyMatrices(transforms.world, slots, from, to, matrices, start);
    const { movedIn, epoch } = transforms;
    for (let i = from; alpha !== 1 && i < to; i++) {
      if (movedIn[slots[i]] !== epoch) continue;
      blendBack(transforms, slots[i] * MATRIX_SIZE, 1 - alpha, matrices, start + (i - from) * INSTANCE_SIZE);
    }
    deformer?.fill(matrices.subarray(start), slots.subarray(from), to - from, alpha);
    return start;
  }

  /** Uploads what is new, and leaves the buffer bound. */
  bind(): WebGLBuffer {
    const { context } = this;
    this.#buffer ??= context.createBuffer();
    context.bindBuffer(context.ARRAY_BUFFER, this.#buffer);
    if (this.#uploaded === this.#used) return this.#buffer;
    if (this.#bufferLength < this.#used) {
      context.bufferData(context.ARRAY_BUFFER, this.matrices.byteLength, context.DYNAMIC_DRAW);
      this.#bufferLength = this.matrices.length;
    }
    context.bufferSubData(context.ARRAY_BUFFER, 0, this.matrices, 0, this.#used);
    this.#uploaded = this.#used;
    return this.#buffer;
  }

  dispose(): void {
    this.context.deleteBuffer(this.#buffer ?? null);
  }

  #grow(): void {
    const known = this.matrices.length;
    this.matrices = grown(this.matrices, this.#used * 2);
    for (let at = known; at < this.matrices.length; at += INSTANCE_SIZE) this.matrices[at + 15] = 1;
  }
}
