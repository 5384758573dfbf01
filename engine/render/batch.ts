import type { Box3 } from "three";
import type { AssetRef } from "../core/assets.ts";
import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Resource } from "../core/resources.ts";
import type { Transforms } from "../core/transforms.ts";
import { grown } from "../core/tree.ts";
import type { Plain } from "../core/values.ts";
import type { Deformer } from "./deformer.ts";
import { type GpuMesh, meshLoader } from "./gpu-mesh.ts";
import type { Pass, SortedSource } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
import type { Runs } from "./runs.ts";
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

const UNMEASURED = -1;
const NO_OVERRIDES: Plain = {};

/** Scratch lists of the slots that a pass sees, shared by all batches. */
const seen = { plain: new Int32Array(0), mirrored: new Int32Array(0) };

/** The entities with one look. Each pass culls them and draws the rest as instances. */
export class Batch {
  count = 0;
  /** Uniform values in place of the materials'. Replacing them costs no more than uploading them. */
  overrides: Plain = NO_OVERRIDES;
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
  readonly #runs: Runs;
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
    this.#runs = renderer.runs;
    this.mesh = renderer.game.resources.acquire(look.mesh, meshLoader);
    this.#surfaces = look.materials.map(
      (material) => look.sharedSurfaces?.take(material) ?? new Surface(renderer, material),
    );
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
    if (plainCount > 0) this.#draw(pass, plain, plainCount, false, false);
    if (mirroredCount > 0) this.#draw(pass, mirrored, mirroredCount, true, false);
  }

  dispose(): void {
    for (const surface of this.#surfaces) {
      if (this.look.sharedSurfaces) this.look.sharedSurfaces.release(surface);
      else surface.dispose();
    }
    this.look.deformer?.dispose();
    this.mesh.release();
  }

  boundsOf(slot: number): Box3 | undefined {
    return this.look.deformer?.boundsOf(slot) ?? this.mesh.value?.box;
  }

  #draw(pass: Pass, slots: ArrayLike<number>, count: number, isMirrored: boolean, isSorted: boolean): void {
    let start = -1;
    const { deformer } = this.look;
    const parts = this.mesh.value?.parts ?? [];
    for (let part = 0; part < parts.length; part++) {
      let surface: Surface | undefined = this.#surfaces[part] ?? this.#surfaces[0];
      // Shadows and picking take only a material's first pass.
      for (; surface; surface = pass.kind === "color" ? surface.next : undefined) {
        if (pass.kind !== "id" && surface.isTransparent !== isSorted) continue;
        const material = surface.variant(pass.kind, deformer?.flavor);
        if (!material) continue;
        if (start < 0) start = this.#runs.instancesOf(pass).add(this.#transforms, slots, count, pass.alpha, deformer);
        deformer?.dress(material);
        pass.readsScene ||= surface.readsScene;
        this.#runs.draw(pass, parts[part], material, start, count, isMirrored, deformer);
      }
    }
  }

  #measure(index: number, { sphere: { center, radius } }: GpuMesh): void {
    const { world, previous, movedIn, epoch } = this.#transforms;
    const slot = this.slots[index];
    const at = slot * MATRIX_SIZE;
    const xx = world[at];
    const xy = world[at + 1];
    const xz = world[at + 2];
    const yx = world[at + 3];
    const yy = world[at + 4];
    const yz = world[at + 5];
    const zx = world[at + 6];
    const zy = world[at + 7];
    const zz = world[at + 8];
    const x = world[at + 9];
    const y = world[at + 10];
    const z = world[at + 11];
    let widest = xx * xx + xy * xy + xz * xz;
    const tall = yx * yx + yy * yy + yz * yz;
    const deep = zx * zx + zy * zy + zz * zz;
    if (tall > widest) widest = tall;
    if (deep > widest) widest = deep;
    let reach = radius * Math.sqrt(widest);
    // Drawing lags by up to a tick, so the sphere also covers where the entity was.
    if (movedIn[slot] === epoch) {
      reach += Math.abs(x - previous[at + 9]) + Math.abs(y - previous[at + 10]) + Math.abs(z - previous[at + 11]);
    }
    const volume = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx);
    const spheres = this.#spheres;
    spheres[index * 4] = xx * center.x + yx * center.y + zx * center.z + x;
    spheres[index * 4 + 1] = xy * center.x + yy * center.y + zy * center.z + y;
    spheres[index * 4 + 2] = xz * center.x + yz * center.y + zz * center.z + z;
    spheres[index * 4 + 3] = volume < 0 ? -reach : reach;
  }
}
