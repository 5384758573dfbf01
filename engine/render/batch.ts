import type { Box3 } from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Resource } from "../core/resources.ts";
import type { Plain } from "../core/values.ts";
import type { Deformer } from "./deformer.ts";
import { Draw } from "./draw.ts";
import { type GpuMesh, meshLoader } from "./gpu-mesh.ts";
import type { Members } from "./members.ts";
import type { PassKind } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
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

const NO_OVERRIDES: Plain = {};

/** The entities with one look, which are drawn as instances. */
export class Batch {
  /** How many entities it has. */
  count = 0;
  /** Their slots, if it has a deformer. */
  readonly deformed: Set<number> | undefined;
  /** Uniform values in place of the materials'. Replacing them costs no more than uploading them. */
  overrides: Plain = NO_OVERRIDES;
  /** `lookKey` with its overrides. */
  key = "";
  readonly #mesh: Resource<GpuMesh>;
  readonly #surfaces: Surface[];

  constructor(
    private readonly renderer: Renderer,
    readonly id: number,
    readonly lookKey: string,
    private readonly look: Look,
  ) {
    this.deformed = look.deformer && new Set();
    this.#mesh = renderer.game.resources.acquire(look.mesh, meshLoader);
    this.#surfaces = look.materials.map(
      (material) => look.sharedSurfaces?.take(material) ?? new Surface(renderer, material),
    );
  }

  /** Call when its overrides or any asset have changed, and on every frame if it has a deformer. */
  prepare(members: Members): void {
    let margin = 0;
    for (const first of this.#surfaces) {
      first.refresh(this.overrides);
      for (let surface: Surface | undefined = first; surface; surface = surface.next) {
        margin = Math.max(margin, surface.values.margin);
      }
    }
    const mesh = this.#mesh.value;
    if (!mesh) return;
    if (this.deformed) this.look.deformer?.measure(mesh, this.deformed, margin, members.spheres);
    else members.setShape(this.id, mesh.sphere, margin);
  }

  /** The first of what this kind of pass draws of each entity, or null if that is nothing. */
  plan(kind: PassKind): Draw | null {
    const { deformer, castsShadows } = this.look;
    if (kind === "depth" && !castsShadows) return null;
    const draws: Draw[] = [];
    for (const [at, part] of (this.#mesh.value?.parts ?? []).entries()) {
      const first = this.#surfaces[at] ?? this.#surfaces[0];
      // Shadows and picking take only a material's first pass.
      for (let surface: Surface | undefined = first; surface; surface = kind === "color" ? surface.next : undefined) {
        const material =
          kind === "depth" && surface.isTransparent ? undefined : surface.variant(kind, deformer?.flavor);
        if (!material) continue;
        deformer?.dress(material);
        const draw = new Draw(part, material, this.renderer.runs.familyOf(material, deformer), deformer);
        draw.isSorted = kind === "color" && surface.isTransparent;
        draw.keepsTurn = draw.isSorted || surface !== first;
        draw.readsScene = surface.readsScene;
        if (draws.length > 0) draws[draws.length - 1].next = draw;
        draws.push(draw);
      }
    }
    return draws[0] ?? null;
  }

  dispose(): void {
    for (const surface of this.#surfaces) {
      if (this.look.sharedSurfaces) this.look.sharedSurfaces.release(surface);
      else surface.dispose();
    }
    this.look.deformer?.dispose();
    this.#mesh.release();
  }

  boundsOf(slot: number): Box3 | undefined {
    return this.look.deformer?.boundsOf(slot) ?? this.#mesh.value?.box;
  }
}
