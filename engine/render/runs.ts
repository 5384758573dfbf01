import { BufferGeometry, type RawShaderMaterial } from "three";
import { Crowd } from "./crowd.ts";
import type { Deformer } from "./deformer.ts";
import type { Draw, Family, MaterialFacts } from "./draw.ts";
import { DrawTable, tableHeight } from "./draw-table.ts";
import { Instances } from "./instances.ts";
import { MeshBuffers } from "./mesh-buffers.ts";
import { MeshPages } from "./mesh-pages.ts";
import type { Pass } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
import { Run } from "./run.ts";

/** Fewer draws than this cost less one by one than a table does. */
const FEWEST_IN_CROWD = 64;
/** With more instances than this to a draw, copying them into a table costs more than the draws do. */
const MOST_INSTANCES_IN_CROWD = 8;

/** Gathers a frame's instanced draws into runs. */
export class Runs {
  readonly #buffers: MeshBuffers;
  readonly #pages = new MeshPages();
  readonly #families = new Map<string, Family>();
  readonly #empty = new BufferGeometry();
  readonly #runs: Run[] = [];
  #runsUsed = 0;
  /** One for each of the frame's passes, or merged runs, so that none waits for the GPU to finish with another. */
  readonly #instances: Instances[] = [];
  #passCount = 0;
  readonly #tables: DrawTable[] = [];
  #tableCount = 0;

  constructor(private readonly renderer: Renderer) {
    this.#buffers = new MeshBuffers(renderer.gl);
  }

  beginFrame(): void {
    // Those that the last frame did not use would keep old meshes and materials alive.
    this.#runs.length = this.#runsUsed;
    this.#runsUsed = this.#passCount = this.#tableCount = 0;
  }

  familyOf({ userData }: RawShaderMaterial, deformer: Deformer | undefined): Family {
    const { likeness } = userData as MaterialFacts;
    // A deformer gives its materials uniforms of its own.
    const family = (!deformer && this.#families.get(likeness)) || { runs: [undefined, undefined], crowd: undefined };
    if (!deformer) this.#families.set(likeness, family);
    return family;
  }

  /** Call when no draw made so far will be drawn again. */
  forgetFamilies(): void {
    for (const { crowd } of this.#families.values()) crowd?.dispose();
    this.#families.clear();
  }

  instancesOf(pass: Pass): Instances {
    if (!pass.instances) {
      this.#instances[this.#passCount] ??= new Instances(this.renderer.gl.getContext() as WebGL2RenderingContext);
      pass.instances = this.#instances[this.#passCount++].reset();
    }
    return pass.instances;
  }

  /** `start` is what the pass's `Instances.add` returned. */
  draw(pass: Pass, draw: Draw, start: number, count: number, mirrored: number): void {
    let run = draw.family.runs[mirrored];
    const continues =
      run?.pass === pass &&
      run.family === draw.family &&
      run.mirrored === mirrored &&
      (!draw.keepsTurn || run === pass.objects[pass.objects.length - 1]);
    if (!run || !continues) {
      this.#runs[this.#runsUsed] ??= new Run(this.#empty, draw.material, this.#buffers);
      run = this.#runs[this.#runsUsed++];
      run.begin(pass, draw, mirrored);
      draw.family.runs[mirrored] = run;
    }
    run.append(draw, start, count);
  }

  /** Merges those of a finished pass's runs that have many small draws. */
  merge(pass: Pass): void {
    if (pass.kind === "id") return;
    const { extensions, capabilities } = this.renderer.gl;
    const crowded: [Run, Crowd][] = [];
    for (let at = this.#runsUsed - 1; at >= 0 && this.#runs[at].pass === pass; at--) {
      const run = this.#runs[at];
      if (run.length < FEWEST_IN_CROWD || run.instanceCount > run.length * MOST_INSTANCES_IN_CROWD) continue;
      const { family, deformer } = run.draws[0];
      if (deformer || !extensions.has("WEBGL_multi_draw")) continue;
      family.crowd ??= new Crowd(this.renderer, run.material);
      family.crowd.admit(run);
      crowded.push([run, family.crowd]);
    }
    for (const [run, crowd] of crowded) {
      const { material } = crowd;
      if (!material || tableHeight(run, crowd.carried) > capabilities.maxTextureSize) continue;
      this.#pages.place(run, FEWEST_IN_CROWD / 2);
      this.#tables[this.#tableCount] ??= new DrawTable();
      run.table = this.#tables[this.#tableCount++].fill(run, crowd.carried);
      run.material = material;
    }
  }

  /** Frees all that is on the GPU. Drawing uploads it again. */
  dispose(): void {
    this.forgetFamilies();
    this.#buffers.clear();
    for (const part of [...this.#instances.splice(0), ...this.#tables.splice(0), this.#empty]) part.dispose();
    this.#passCount = this.#tableCount = 0;
  }
}
