// three spends several microseconds on each object and far more on each change of material. So draws in a row that need
// the same program, textures and state are one object to it: a run. three sets those up, and the run then draws.

import { BufferGeometry, Mesh, type RawShaderMaterial, type WebGLRenderer } from "three";
import type { Deformer } from "./deformer.ts";
import type { DriverProgram, DriverUniform } from "./gpu-program.ts";
import { INSTANCE_SIZE, Instances } from "./instances.ts";
import { MeshBuffers } from "./mesh-buffers.ts";
import type { Pass } from "./pass.ts";

/** What `Surface.variant` keeps in a material's `userData`. */
export interface RunFacts {
  /** Equal for materials that differ only in the uniforms below. */
  likeness: string;
  /** Its own uniforms that hold numbers. */
  numeric: ReadonlySet<string>;
}

const { BYTES_PER_ELEMENT } = Float32Array;

class Run extends Mesh<BufferGeometry, RawShaderMaterial> {
  override frustumCulled = false;
  deformer: Deformer | undefined;
  instances!: Instances;
  length = 0;
  /** An item of each for every draw. */
  readonly parts: BufferGeometry[] = [];
  readonly materials: RawShaderMaterial[] = [];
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
    const { material, parts, materials, starts, counts } = this;
    const program = (gl.properties.get(material) as { currentProgram: DriverProgram }).currentProgram;
    if (!program.getAttributes().instanceMatrix) return;
    let own: DriverUniform[] | undefined;
    let current = material;
    const upload = (next: RawShaderMaterial): void => {
      own ??= program.getUniforms().seq?.filter(({ id }) => (material.userData as RunFacts).numeric.has(id)) ?? [];
      for (const uniform of own) uniform.setValue?.(context, next.uniforms[uniform.id].value);
      current = next;
    };
    // three remembers what it has bound, so all is put back.
    const boundBefore = context.getParameter(context.VERTEX_ARRAY_BINDING);
    const matrices = this.instances.bind();
    for (let at = 0; at < this.length; at++) {
      if (materials[at] !== current) upload(materials[at]);
      const binding = this.buffers.bindingOf(parts[at], program, material.wireframe);
      const offset = starts[at] * BYTES_PER_ELEMENT;
      context.bindVertexArray(binding.vertexArray);
      if (binding.matrices !== matrices || binding.offset !== offset) {
        if (!binding.matrices) context.bindBuffer(context.ARRAY_BUFFER, matrices);
        const stride = INSTANCE_SIZE * BYTES_PER_ELEMENT;
        for (let column = 0; column < 4; column++) {
          context.vertexAttribPointer(binding.location + column, 4, context.FLOAT, false, stride, offset + column * 16);
        }
        binding.matrices = matrices;
        binding.offset = offset;
      }
      context.drawElementsInstanced(binding.mode, binding.count, binding.indexType, binding.indexOffset, counts[at]);
      gl.info.update(binding.count, binding.mode, counts[at]);
    }
    if (current !== material) upload(material);
    context.bindVertexArray(boundBefore);
  }
}

/** Gathers a frame's instanced draws into runs. */
export class Runs {
  readonly #buffers: MeshBuffers;
  readonly #empty = new BufferGeometry();
  readonly #runs: Run[] = [];
  #runsUsed = 0;
  /** One for each of the frame's passes, so that none waits for the GPU to finish with the one before. */
  readonly #instances: Instances[] = [];
  readonly #instancesOf = new Map<Pass, Instances>();

  constructor(private readonly gl: WebGLRenderer) {
    this.#buffers = new MeshBuffers(gl);
  }

  beginFrame(): void {
    // Those that the last frame did not use would keep old meshes and materials alive.
    this.#runs.length = this.#runsUsed;
    this.#runsUsed = 0;
    this.#instancesOf.clear();
  }

  instancesOf(pass: Pass): Instances {
    let instances = this.#instancesOf.get(pass);
    if (!instances) {
      const at = this.#instancesOf.size;
      this.#instances[at] ??= new Instances(this.gl.getContext() as WebGL2RenderingContext);
      instances = this.#instances[at].reset();
      this.#instancesOf.set(pass, instances);
    }
    return instances;
  }

  /** `start` is what the pass's `Instances.add` returned. */
  draw(
    pass: Pass,
    part: BufferGeometry,
    material: RawShaderMaterial,
    start: number,
    count: number,
    isMirrored: boolean,
    deformer?: Deformer,
  ): void {
    // Programs never read this matrix, but three takes the winding order from it.
    const winding = isMirrored ? -1 : 1;
    let run = this.#runs[this.#runsUsed - 1];
    const continues =
      run &&
      run === pass.objects[pass.objects.length - 1] &&
      run.deformer === deformer &&
      run.matrixWorld.elements[0] === winding &&
      (run.material === material || run.material.userData.likeness === material.userData.likeness);
    if (!continues) {
      this.#runs[this.#runsUsed] ??= new Run(this.#empty, material, this.#buffers);
      run = this.#runs[this.#runsUsed++];
      run.material = material;
      run.deformer = deformer;
      run.instances = this.instancesOf(pass);
      run.matrixWorld.elements[0] = winding;
      run.length = 0;
      pass.objects.push(run);
    }
    const at = run.length++;
    run.parts[at] = part;
    run.materials[at] = material;
    run.starts[at] = start;
    run.counts[at] = count;
  }

  /** Frees all that is on the GPU. Drawing uploads it again. */
  dispose(): void {
    this.#buffers.clear();
    for (const instances of this.#instances.splice(0)) instances.dispose();
    this.#instancesOf.clear();
    this.#empty.dispose();
  }
}
