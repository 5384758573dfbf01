import type { Box3 } from "three";
import type { AssetRef } from "../core/assets.ts";
import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Resource } from "../core/resources.ts";
import type { Transforms } from "../core/transforms.ts";
import { grown } from "../core/tree.ts";
import type { Plain } from "../core/values.ts";
import type { Deformer } from "./deformer.ts";
import { type GpuMesh, meshLoader } from "./gpu-mesh.ts";
import { Instances } from "./instances.ts";
import type { Pass, SortedSource } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
import { Surface } from "./surface.ts";

/** What entities must share to be drawn together, besides their overrides. */
export interface Look {
  mesh: AssetRef;
  /** By submesh. The first also serves those past the end. */
  materials: readonly (AssetRef | null)[];
  castsShadows: boolean;
  /** For skinned and morphed meshes. The batch owns it. */
  deformer?: Deformer;
}

const UNMEASURED = -1;

/** Scratch lists of the slots that a pass sees, shared by all batches. */
const seen = { plain: new Int32Array(0), mirrored: new Int32Array(0) };

/** The entities with one look. Each pass culls them and draws the rest as instances. */
export class Batch {
  count = 0;
  /** Uniform values in place of the materials'. Replacing them costs no more than uploading them. */
  overrides: Plain = {};
  slots: Int32Array = new Int32Array(0);
  readonly mesh: Resource<GpuMesh>;
  /** A world-space bounding sphere for each entity. The radius is negative for a mirrored one. */
  #spheres: Float32Array = new Float32Array(0);
  #revisions: Int32Array = new Int32Array(0);
  #measuredMesh: GpuMesh | undefined;
  readonly #transforms: Transforms;
  readonly #surfaces: Surface[];
  /** Of all the surfaces' passes. */
  #anyTransparent = false;
  #margin = 0;
  readonly #pool: Instances[] = [];
  #poolUsed = 0;
  readonly #sources = [false, true].map(
    (isMirrored): SortedSource => ({
      drawRun: (pass, slots) => this.#draw(pass, slots, slots.length, isMirrored, true),
    }),
  );

  constructor(
    renderer: Renderer,
    private readonly look: Look,
  ) {
    this.#transforms = renderer.game.world.transforms;
    this.mesh = renderer.game.resources.acquire(look.mesh, meshLoader);
    this.#surfaces = look.materials.map((material) => new Surface(renderer, material));
  }

  /** Returns the index that the slot has here. */
  add(slot: number): number {
    if (this.count === this.slots.length) {
      const capacity = Math.ceil(this.count * 1.5) + 1;
      this.slots = grown(this.slots, capacity);
      this.#revisions = grown(this.#revisions, capacity);
      this.#spheres = grown(this.#spheres, capacity * 4);
    }
    this.slots[this.count] = slot;
    this.#revisions[this.count] = UNMEASURED;
    return this.count++;
  }

  /** Fills the gap with the last slot, and returns that slot. */
  removeAt(index: number): number {
    this.slots[index] = this.slots[--this.count];
    this.#revisions[index] = UNMEASURED;
    return this.slots[index];
  }

  prepare(): void {
    this.#anyTransparent = false;
    this.#margin = 0;
    for (const first of this.#surfaces) {
      first.refresh(this.overrides);
      for (let surface: Surface | undefined = first; surface; surface = surface.next) {
        this.#anyTransparent ||= surface.isTransparent;
        this.#margin = Math.max(this.#margin, surface.values.margin);
      }
    }
    const mesh = this.mesh.value;
    if (!mesh) return;
    if (mesh !== this.#measuredMesh) this.#revisions.fill(UNMEASURED);
    this.#measuredMesh = mesh;
    this.look.deformer?.measure(mesh, this.slots, this.count, this.#spheres);
  }

  collect(pass: Pass): void {
    if (!this.#measuredMesh || (pass.kind === "depth" && !this.look.castsShadows)) return;
    if (seen.plain.length < this.count) {
      seen.plain = new Int32Array(this.slots.length);
      seen.mirrored = new Int32Array(this.slots.length);
    }
    const { planes, accepts } = pass;
    const { slots, count } = this;
    const { plain, mirrored } = seen;
    const spheres = this.#spheres;
    const sorts = pass.kind === "color" && this.#anyTransparent;
    const margin = this.#margin;
    let plainCount = 0;
    let mirroredCount = 0;
    const rigidMesh = this.look.deformer ? undefined : this.#measuredMesh;
    const { revision } = this.#transforms;
    const revisions = this.#revisions;
    for (let index = 0; index < count; index++) {
      // Measured here and not in `prepare`, so that the matrices are still in the processor's cache when drawn.
      if (revisions[index] !== revision[slots[index]] && rigidMesh) {
        revisions[index] = revision[slots[index]];
        this.#measure(index, rigidMesh);
      }
      const x = spheres[index * 4];
      const y = spheres[index * 4 + 1];
      const z = spheres[index * 4 + 2];
      const radius = spheres[index * 4 + 3];
      const reach = -Math.abs(radius) - margin;
      let at = 0;
      while (at < 24 && planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] >= reach) at += 4;
      if (at < 24 || (accepts && !accepts(slots[index]))) continue;
      if (radius < 0) mirrored[mirroredCount++] = slots[index];
      else plain[plainCount++] = slots[index];
      if (sorts) pass.addSorted(this.#sources[radius < 0 ? 1 : 0], slots[index], x, y, z);
    }
    this.#poolUsed = 0;
    this.#draw(pass, plain, plainCount, false, false);
    this.#draw(pass, mirrored, mirroredCount, true, false);
  }

  dispose(): void {
    for (const part of [...this.#pool, ...this.#surfaces]) part.dispose();
    this.look.deformer?.dispose();
    this.mesh.release();
  }

  boundsOf(slot: number): Box3 | undefined {
    return this.look.deformer?.boundsOf(slot) ?? this.mesh.value?.box;
  }

  #draw(pass: Pass, slots: ArrayLike<number>, count: number, isMirrored: boolean, isSorted: boolean): void {
    let instances: Instances | undefined;
    let drawn = 0;
    const { deformer } = this.look;
    const parts = this.mesh.value?.parts ?? [];
    for (let part = 0; part < parts.length && count > 0; part++) {
      let surface: Surface | undefined = this.#surfaces[part] ?? this.#surfaces[0];
      // Shadows and picking take only a material's first pass.
      for (; surface; surface = pass.kind === "color" ? surface.next : undefined) {
        if (pass.kind !== "id" && surface.isTransparent !== isSorted) continue;
        const material = surface.variant(pass.kind, !!deformer);
        if (!material) continue;
        if (!instances) {
          this.#pool[this.#poolUsed] ??= new Instances();
          instances = this.#pool[this.#poolUsed++];
          instances.fill(this.#transforms, slots, count, pass.alpha, deformer);
        }
        deformer?.dress(material);
        pass.readsScene ||= surface.readsScene;
        instances.draw(pass, drawn++, parts[part], material, isMirrored);
      }
    }
  }

  #measure(index: number, { sphere: { center, radius } }: GpuMesh): void {
    const { world: m, previous, movedIn, epoch } = this.#transforms;
    const slot = this.slots[index];
    const at = slot * MATRIX_SIZE;
    const spheres = this.#spheres;
    let widest = 0;
    // Drawing lags by up to a tick, so the sphere also covers where the entity was.
    let travel = 0;
    for (let axis = 0; axis < 3; axis++) {
      const row = at + axis;
      const column = at + axis * 3;
      spheres[index * 4 + axis] = m[row] * center.x + m[row + 3] * center.y + m[row + 6] * center.z + m[row + 9];
      const width = m[column] * m[column] + m[column + 1] * m[column + 1] + m[column + 2] * m[column + 2];
      if (width > widest) widest = width;
      travel += Math.abs(m[row + 9] - previous[row + 9]);
    }
    const volume =
      m[at] * (m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7]) +
      m[at + 1] * (m[at + 5] * m[at + 6] - m[at + 3] * m[at + 8]) +
      m[at + 2] * (m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6]);
    const reach = radius * Math.sqrt(widest) + (movedIn[slot] === epoch ? travel : 0);
    spheres[index * 4 + 3] = volume < 0 ? -reach : reach;
  }
}
