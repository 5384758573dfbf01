// three spends several microseconds on each object and far more on each change of material. So draws that need the same
// program, textures and state are one object to it: a run. three sets those up, and the run then draws.

import { type BufferGeometry, Mesh, type RawShaderMaterial, type WebGLRenderer } from "three";
import type { Draw, Family, MaterialFacts } from "./draw.ts";
import type { DrawTable } from "./draw-table.ts";
import type { DriverProgram, DriverUniform } from "./gpu-program.ts";
import { INSTANCE_SIZE, type Instances } from "./instances.ts";
import type { Binding, MeshBuffers } from "./mesh-buffers.ts";
import type { Pass } from "./pass.ts";

const { BYTES_PER_ELEMENT } = Float32Array;

export class Run extends Mesh<BufferGeometry, RawShaderMaterial> {
  override frustumCulled = false;
  pass: Pass | undefined;
  instances!: Instances;
  family: Family | undefined;
  /** 1 if its entities are mirrored. */
  mirrored = 0;
  length = 0;
  instanceCount = 0;
  /** An item of each for every draw. A start is an index among the numbers of the pass's instances. */
  readonly draws: Draw[] = [];
  readonly starts: number[] = [];
  readonly counts: number[] = [];
  /** Set if a crowd has merged its draws. */
  table: DrawTable | undefined;

  /** With a geometry that has no vertices, three itself draws nothing. */
  constructor(
    empty: BufferGeometry,
    material: RawShaderMaterial,
    private readonly buffers: MeshBuffers,
  ) {
    super(empty, material);
  }

  begin(pass: Pass, { material, family }: Draw, mirrored: number): void {
    this.pass = pass;
    this.instances = pass.instances as Instances;
    this.material = material;
    this.family = family;
    this.mirrored = mirrored;
    // Programs never read this matrix, but three takes the winding order from it.
    this.matrixWorld.elements[0] = mirrored ? -1 : 1;
    this.length = this.instanceCount = 0;
    this.table = undefined;
    pass.objects.push(this);
  }

  append(draw: Draw, start: number, count: number): void {
    const at = this.length++;
    this.draws[at] = draw;
    this.starts[at] = start;
    this.counts[at] = count;
    this.instanceCount += count;
  }

  override onBeforeRender(): void {
    this.table?.dress(this.material);
  }

  override onAfterRender(gl: WebGLRenderer): void {
    const context = gl.getContext() as WebGL2RenderingContext;
    const program = (gl.properties.get(this.material) as { currentProgram: DriverProgram }).currentProgram;
    // three remembers what it has bound and uploaded, so all is put back.
    const boundBefore = context.getParameter(context.VERTEX_ARRAY_BINDING);
    if (this.table) this.table.draw(gl, program, this.buffers);
    else if (program.getAttributes().instanceMatrix) this.#drawEach(gl, context, program);
    context.bindVertexArray(boundBefore);
  }

  #drawEach(gl: WebGLRenderer, context: WebGL2RenderingContext, program: DriverProgram): void {
    const { names, values: first } = this.material.userData as MaterialFacts;
    const { map } = program.getUniforms();
    const uniforms = names.map((name) => map[name]);
    const matrices = this.instances.bind();
    const { wireframe } = this.material;
    let held = first;
    let bound: Binding | undefined;
    for (let at = 0; at < this.length; at++) {
      const draw = this.draws[at];
      if (draw.values !== held) uploadChanges(context, uniforms, held, draw.values);
      held = draw.values;
      if (draw.binding?.program !== program || draw.binding.isWireframe !== wireframe) {
        draw.binding = this.buffers.bindingOf(draw.part, program, wireframe);
        context.bindBuffer(context.ARRAY_BUFFER, matrices);
      }
      if (draw.binding !== bound) context.bindVertexArray(draw.binding.vertexArray);
      bound = draw.binding;
      drawInstances(context, bound, matrices, this.starts[at] * BYTES_PER_ELEMENT, this.counts[at]);
      gl.info.update(bound.count, bound.mode, this.counts[at]);
    }
    uploadChanges(context, uniforms, held, first);
  }
}

function uploadChanges(
  context: WebGL2RenderingContext,
  uniforms: readonly (DriverUniform | undefined)[],
  held: readonly unknown[],
  wanted: readonly unknown[],
): void {
  for (let at = 0; at < uniforms.length; at++) {
    if (wanted[at] !== held[at]) uniforms[at]?.setValue?.(context, wanted[at] as number[]);
  }
}

function drawInstances(
  context: WebGL2RenderingContext,
  binding: Binding,
  matrices: WebGLBuffer,
  offset: number,
  count: number,
): void {
  if (binding.matrices !== matrices || binding.offset !== offset) {
    const stride = INSTANCE_SIZE * BYTES_PER_ELEMENT;
    for (let column = 0; column < 4; column++) {
      context.vertexAttribPointer(binding.location + column, 4, context.FLOAT, false, stride, offset + column * 16);
    }
    binding.matrices = matrices;
    binding.offset = offset;
  }
  context.drawElementsInstanced(binding.mode, binding.count, binding.indexType, binding.indexOffset, count);
}
