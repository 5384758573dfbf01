import type { Box3 } from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Resource } from "../core/resources.ts";
import type { Transforms } from "../core/transforms.ts";
import type { Plain } from "../core/values.ts";
import type { Deformer } from "./deformer.ts";
import { type GpuMesh, meshLoader } from "./gpu-mesh.ts";
import { Members } from "./members.ts";
import type { Pass, PassKind, SortedSource } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
import { Draw, type Runs } from "./runs.ts";
import type { SharedSurfaces } from "./shared-surfaces.ts";
import { Surface } from "./surface.ts";

/** What entities must share to be drawn together, besides their overrides. */
export interface Look {
  mesh: AssetRef;
  /** By submesh. The first also serves those past the end. */
  materials: readonly (AssetRef | null)[];
  castsShadows: boolean;
  /** For skinned and morphed meshes. The batch owns it. */
  deformer?: Deformer;
  /** Set if no entity of the batch ever has overrides. */
  sharedSurfaces?: SharedSurfaces;
}

/** What one kind of pass draws of each entity. */
interface Plan {
  opaque: Draw[];
  sorted: Draw[];
  readsScene: boolean;
}

const NO_OVERRIDES: Plain = {};

/** The entities with one look. Each pass culls them and draws the rest as instances. */
export class Batch {
  readonly members = new Members();
  /** Uniform values in place of the materials'. Replacing them costs no more than uploading them. */
  overrides: Plain = NO_OVERRIDES;
  readonly mesh: Resource<GpuMesh>;
  #measuredMesh: GpuMesh | undefined;
  readonly #transforms: Transforms;
  readonly #surfaces: Surface[];
  readonly #deformer: Deformer | undefined;
  #plans: Partial<Record<PassKind | "lean", Plan>> = {};
  /** Of all the surfaces' passes. */
  #margin = 0;
  readonly #runs: Runs;
  readonly #sources = [false, true].map(
    (isMirrored): SortedSource => ({
      drawRun: (pass, slots, count) => this.#draw(pass, this.#planFor(pass).sorted, slots, count, isMirrored),
    }),
  );

  constructor(
    renderer: Renderer,
    private readonly look: Look,
  ) {
    this.#transforms = renderer.game.world.transforms;
    this.#runs = renderer.runs;
    this.#deformer = look.deformer;
    this.mesh = renderer.game.resources.acquire(look.mesh, meshLoader);
    this.#surfaces = look.materials.map(
      (material) => look.sharedSurfaces?.take(material) ?? new Surface(renderer, material),
    );
  }

  /** Call when its overrides or any asset have changed, and on every frame if it has a deformer. */
  prepare(): void {
    this.#plans = {};
    this.#margin = 0;
    for (const first of this.#surfaces) {
      first.refresh(this.overrides);
      for (let surface: Surface | undefined = first; surface; surface = surface.next) {
        this.#margin = Math.max(this.#margin, surface.values.margin);
      }
    }
    const mesh = this.mesh.value;
    if (!mesh) return;
    if (mesh !== this.#measuredMesh) this.members.forgetSizes();
    this.#measuredMesh = mesh;
    const { slots, count, spheres } = this.members;
    this.#deformer?.measure(mesh, slots, count, spheres);
  }

  collect(pass: Pass): void {
    if (!this.#measuredMesh || (pass.kind === "depth" && !this.look.castsShadows)) return;
    const { members } = this;
    // Measured here and not in `prepare`, so that the matrices are still in the processor's cache when drawn.
    if (!this.#deformer) members.measure(this.#transforms, this.#measuredMesh.sphere, pass.alpha !== 1);
    const { plain, plainCount, mirrored, mirroredCount } = members.cull(pass, this.#margin);
    if (plainCount + mirroredCount === 0) return;
    const { opaque, sorted, readsScene } = this.#planFor(pass);
    pass.readsScene ||= readsScene;
    if (sorted.length > 0) members.sort(pass, this.#sources);
    this.#draw(pass, opaque, plain, plainCount, false);
    this.#draw(pass, opaque, mirrored, mirroredCount, true);
  }

  dispose(): void {
    for (const surface of this.#surfaces) {
      if (this.look.sharedSurfaces) this.look.sharedSurfaces.release(surface);
      else surface.dispose();
    }
    this.#deformer?.dispose();
    this.mesh.release();
  }

  boundsOf(slot: number): Box3 | undefined {
    return this.#deformer?.boundsOf(slot) ?? this.mesh.value?.box;
  }

  #draw(pass: Pass, draws: readonly Draw[], slots: Int32Array, count: number, isMirrored: boolean): void {
    if (count === 0 || draws.length === 0) return;
    const start = this.#runs.instancesOf(pass).add(this.#transforms, slots, count, pass.alpha, this.#deformer);
    for (let at = 0; at < draws.length; at++) this.#runs.draw(pass, draws[at], start, count, isMirrored);
  }

  #planFor({ kind, isSimplyLit }: Pass): Plan {
    const key = kind === "color" && isSimplyLit ? "lean" : kind;
    this.#plans[key] ??= this.#makePlan(kind);
    return this.#plans[key];
  }

  #makePlan(kind: PassKind): Plan {
    const plan: Plan = { opaque: [], sorted: [], readsScene: false };
    const deformer = this.#deformer;
    for (const [at, part] of (this.#measuredMesh?.parts ?? []).entries()) {
      let surface: Surface | undefined = this.#surfaces[at] ?? this.#surfaces[0];
      // Shadows and picking take only a material's first pass.
      for (; surface; surface = kind === "color" ? surface.next : undefined) {
        const material =
          kind === "depth" && surface.isTransparent ? undefined : surface.variant(kind, deformer?.flavor);
        if (!material) continue;
        deformer?.dress(material);
        plan.readsScene ||= surface.readsScene;
        plan[kind === "color" && surface.isTransparent ? "sorted" : "opaque"].push(new Draw(part, material, deformer));
      }
    }
    return plan;
  }
}
