import {
  type BufferGeometry,
  DataTexture,
  FloatType,
  type RawShaderMaterial,
  RGBAFormat,
  type WebGLRenderer,
} from "three";
import { MATRIX_TEXELS, TABLE_WIDTH } from "../shader/merged.ts";
import type { DriverProgram } from "./gpu-program.ts";
import { INSTANCE_SIZE } from "./instances.ts";
import type { MeshBuffers } from "./mesh-buffers.ts";
import type { Run } from "./run.ts";

function copyRows(matrices: Float32Array, from: number, table: Float32Array, to: number): void {
  for (let row = 0; row < MATRIX_TEXELS; row++, from++, to += 4) {
    table[to] = matrices[from];
    table[to + 1] = matrices[from + 4];
    table[to + 2] = matrices[from + 8];
    table[to + 3] = matrices[from + 12];
  }
}

function copyValue(value: number | number[], table: Float32Array, to: number): void {
  if (typeof value === "number") table[to] = value;
  else for (let part = 0; part < value.length; part++) table[to + part] = value[part];
}

/** Room to grow, as a factor. */
const SPARE_ROWS = 1.2;

function rowsNeeded({ length, instanceCount }: Run, carried: readonly number[]): number {
  return Math.ceil((length + instanceCount * (MATRIX_TEXELS + carried.length)) / TABLE_WIDTH);
}

/** Of the texture that a new table makes for a run. */
export function tableHeight(run: Run, carried: readonly number[]): number {
  return Math.ceil(rowsNeeded(run, carried) * SPARE_ROWS);
}

/** A run as the texture that `mergedShaders` reads, and the lists that `WEBGL_multi_draw` takes. */
export class DrawTable {
  #texture = new DataTexture(new Float32Array(0), 0, 0);
  /** An item of each for every draw. Neighbours with one submesh are a single draw here. */
  #indexCounts = new Int32Array(0);
  #indexOffsets = new Int32Array(0);
  #instanceCounts = new Int32Array(0);
  /** Draws in a row from one geometry are a single call. */
  readonly #calls: { source: BufferGeometry; end: number; indexes: number }[] = [];

  /** `carried` says which of each draw's values go into the table. */
  fill(run: Run, carried: readonly number[]): this {
    const { draws, starts, counts, length } = run;
    const { matrices } = run.instances;
    const table = this.#reserve(run, carried);
    const indexCounts = this.#indexCounts;
    const indexOffsets = this.#indexOffsets;
    const instanceCounts = this.#instanceCounts;
    const calls = this.#calls;
    calls.length = 0;
    let part: BufferGeometry | undefined;
    let indexSize = 0;
    let call = { source: draws[0].source, end: 0, indexes: 0 };
    let last = -1;
    let to = length * 4;
    for (let at = 0; at < length; at++) {
      const draw = draws[at];
      const count = counts[at];
      if (at === 0 || draw.source !== call.source) {
        call = { source: draw.source, end: 0, indexes: 0 };
        calls.push(call);
        indexSize = draw.source.index?.array.BYTES_PER_ELEMENT ?? 0;
        part = undefined;
      }
      if (draw.part !== part) {
        part = draw.part;
        call.end = ++last + 1;
        indexCounts[last] = draw.indexCount;
        indexOffsets[last] = draw.firstIndex * indexSize;
        instanceCounts[last] = 0;
        table[last * 4] = to >> 2;
        table[last * 4 + 1] = draw.firstVertex;
      }
      instanceCounts[last] += count;
      call.indexes += count * draw.indexCount;
      for (let instance = 0; instance < count; instance++) {
        copyRows(matrices, starts[at] + instance * INSTANCE_SIZE, table, to);
        to += MATRIX_TEXELS * 4;
        for (let value = 0; value < carried.length; value++, to += 4) {
          copyValue(draw.values[carried[value]] as number | number[], table, to);
        }
      }
    }
    this.#texture.needsUpdate = true;
    return this;
  }

  /** Call just before three sets the material up, since several runs may share it. */
  dress(material: RawShaderMaterial): void {
    material.uniforms.dioramaTable.value = this.#texture;
    material.uniformsNeedUpdate = true;
  }

  draw(gl: WebGLRenderer, program: DriverProgram, buffers: MeshBuffers): void {
    const context = gl.getContext() as WebGL2RenderingContext;
    const extension = gl.extensions.get("WEBGL_multi_draw") as WEBGL_multi_draw;
    const firstDraw = program.getUniforms().map.dioramaFirstDraw?.addr ?? null;
    let start = 0;
    for (const { source, end, indexes } of this.#calls) {
      const { vertexArray, mode, indexType } = buffers.bindingOf(source, program, false);
      context.bindVertexArray(vertexArray);
      context.uniform1i(firstDraw, start);
      // biome-ignore format: a list and its start to a line
      extension.multiDrawElementsInstancedWEBGL(
        mode,
        this.#indexCounts, start,
        indexType,
        this.#indexOffsets, start,
        this.#instanceCounts, start,
        end - start,
      );
      gl.info.update(indexes, mode, 1);
      start = end;
    }
  }

  dispose(): void {
    this.#texture.dispose();
  }

  /** The texture's numbers. All of them are uploaded, so it shrinks too. */
  #reserve(run: Run, carried: readonly number[]): Float32Array {
    const draws = run.length;
    if (this.#indexCounts.length < draws) {
      this.#indexCounts = new Int32Array(draws * 2);
      this.#indexOffsets = new Int32Array(draws * 2);
      this.#instanceCounts = new Int32Array(draws * 2);
    }
    const needed = rowsNeeded(run, carried);
    const { height } = this.#texture.image;
    if (height < needed || height > needed * 4) {
      const rows = tableHeight(run, carried);
      this.#texture.dispose();
      const numbers = new Float32Array(rows * TABLE_WIDTH * 4);
      this.#texture = new DataTexture(numbers, TABLE_WIDTH, rows, RGBAFormat, FloatType);
    }
    return this.#texture.image.data as Float32Array;
  }
}
