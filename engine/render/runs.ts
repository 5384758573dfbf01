// three spends several microseconds on each object and far more on each change of material. So draws in a row that need
// the same program, textures and state are one object to it: a run. three sets those up, and the run then draws.

import { BufferGeometry, Mesh, type RawShaderMaterial, type WebGLRenderer } from "three";
import type { Deformer } from "./deformer.ts";
import type { DriverProgram, DriverUniform } from "./gpu-program.ts";
import { INSTANCE_SIZE, Instances } from "./instances.ts";
import { type Binding, MeshBuffers } from "./mesh-buffers.ts";
import type { Pass } from "./pass.ts";

/** What `Surface.variant` keeps in a material's `userData`. */
export interface RunFacts {
  /** Equal for materials that differ only in the uniforms below. */
  likeness: string;
  /** Its own uniforms that hold numbers, and what they hold now. */
  names: readonly string[];
  values: readonly unknown[];
}

/** A submesh in one material. Batches keep these between frames, so that drawing one looks nothing up. */
export class Draw {
  readonly likeness: string;
  readonly values: readonly unknown[];
  binding: Binding | undefined;

  constructor(
    readonly part: BufferGeometry,
    readonly material: RawShaderMaterial,
    readonly deformer: Deformer | undefined,
  ) {
    ({ likeness: this.likeness, values: this.values } = material.userData as RunFacts);
  }
}

const { BYTES_PER_ELEMENT } = Float32Array;

class Run extends Mesh<BufferGeometry, RawShaderMaterial> {
  override frustumCulled = false;
  instances!: Instances;
  isMirrored = false;
  length = 0;
  /** An item of each for every draw. */
  readonly draws: Draw[] = [];
  readonly starts: number[] = [];
  readonly counts: number[] = [];

  /** With a geometry that has no vertices, three itself draws nothing. */
  constructor(
    empty: BufferGeometry,
    material: RawShaderMaterial,
    private readonly buffers: MeshBuffers,
  ) {
    super(empty, material);
  }

  override onAfterRender(gl: WebGLRenderer): void {
    const context = gl.getContext() as WebGL2RenderingContext;
    const program = (gl.properties.get(this.material) as { currentProgram: DriverProgram }).currentProgram;
    if (!program.getAttributes().instanceMatrix) return;
    const { names, values: first } = this.material.userData as RunFacts;
    const { map } = program.getUniforms();
    const uniforms = names.map((name) => map[name]);
    // three remembers what it has bound and uploaded, so all is put back.
    const boundBefore = context.getParameter(context.VERTEX_ARRAY_BINDING);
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
    context.bindVertexArray(boundBefore);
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

/** Gathers a frame's instanced draws into runs. */
export class Runs {
  readonly #buffers: MeshBuffers;
  readonly #empty = new BufferGeometry();
  readonly #runs: Run[] = [];
  #runsUsed = 0;
  /** One for each of the frame's passes, so that none waits for the GPU to finish with the one before. */
  readonly #instances: Instances[] = [];
  #passCount = 0;

  constructor(private readonly gl: WebGLRenderer) {
    this.#buffers = new MeshBuffers(gl);
  }

  beginFrame(): void {
    // Those that the last frame did not use would keep old meshes and materials alive.
    this.#runs.length = this.#runsUsed;
    this.#runsUsed = this.#passCount = 0;
  }

  instancesOf(pass: Pass): Instances {
    if (!pass.instances) {
      this.#instances[this.#passCount] ??= new Instances(this.gl.getContext() as WebGL2RenderingContext);
      pass.instances = this.#instances[this.#passCount++].reset();
    }
    return pass.instances;
  }

  /** `start` is what the pass's `Instances.add` returned. */
  draw(pass: Pass, draw: Draw, start: number, count: number, isMirrored: boolean): void {
    let run = this.#runs[this.#runsUsed - 1];
    const continues =
      run &&
      run === pass.objects[pass.objects.length - 1] &&
      run.isMirrored === isMirrored &&
      run.draws[0].deformer === draw.deformer &&
      run.draws[0].likeness === draw.likeness;
    if (!continues) {
      this.#runs[this.#runsUsed] ??= new Run(this.#empty, draw.material, this.#buffers);
      run = this.#runs[this.#runsUsed++];
      run.material = draw.material;
      run.instances = this.instancesOf(pass);
      run.isMirrored = isMirrored;
      // Programs never read this matrix, but three takes the winding order from it.
      run.matrixWorld.elements[0] = isMirrored ? -1 : 1;
      run.length = 0;
      pass.objects.push(run);
    }
    const at = run.length++;
    run.draws[at] = draw;
    run.starts[at] = start;
    run.counts[at] = count;
  }

  /** Frees all that is on the GPU. Drawing uploads it again. */
  dispose(): void {
    this.#buffers.clear();
    for (const instances of this.#instances.splice(0)) instances.dispose();
    this.#passCount = 0;
    this.#empty.dispose();
  }
}
