import type { Transforms } from "../core/transforms.ts";
import { grown } from "../core/tree.ts";
import type { Deformer } from "./deformer.ts";
import { writeDrawnMatrix } from "./interpolate.ts";

export const INSTANCE_SIZE = 16;

/** The matrices of all that one pass draws, in one buffer that is uploaded once. */
export class Instances {
  #matrices: Float32Array = new Float32Array(0);
  #used = 0;
  #uploaded = 0;
  #buffer: WebGLBuffer | undefined;
  #bufferLength = 0;

  constructor(private readonly context: WebGL2RenderingContext) {}

  reset(): this {
    this.#used = this.#uploaded = 0;
    return this;
  }

  /** Returns the index of the first number that it wrote. */
  add(transforms: Transforms, slots: ArrayLike<number>, count: number, alpha: number, deformer?: Deformer): number {
    const start = this.#used;
    this.#used += count * INSTANCE_SIZE;
    if (this.#used > this.#matrices.length) this.#matrices = grown(this.#matrices, Math.ceil(this.#used * 1.5));
    const matrices = this.#matrices;
    for (let i = 0; i < count; i++) {
      writeDrawnMatrix(transforms, slots[i], alpha, matrices, start + i * INSTANCE_SIZE);
      matrices[start + i * INSTANCE_SIZE + 3] = slots[i];
    }
    deformer?.fill(matrices.subarray(start), slots, count, alpha);
    return start;
  }

  /** Uploads what is new, and leaves the buffer bound. */
  bind(): WebGLBuffer {
    const { context } = this;
    this.#buffer ??= context.createBuffer();
    context.bindBuffer(context.ARRAY_BUFFER, this.#buffer);
    if (this.#uploaded === this.#used) return this.#buffer;
    if (this.#bufferLength < this.#used) {
      context.bufferData(context.ARRAY_BUFFER, this.#matrices.byteLength, context.DYNAMIC_DRAW);
      this.#bufferLength = this.#matrices.length;
    }
    context.bufferSubData(context.ARRAY_BUFFER, 0, this.#matrices, 0, this.#used);
    this.#uploaded = this.#used;
    return this.#buffer;
  }

  dispose(): void {
    this.context.deleteBuffer(this.#buffer ?? null);
  }
}
