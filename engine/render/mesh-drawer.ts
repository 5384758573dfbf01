import type { Box3 } from "three";
import type { Entity } from "../core/entity.ts";
import type { Stop } from "../core/signal.ts";
import type { Store } from "../core/store.ts";
import { Batch } from "./batch.ts";
import { Deforming } from "./deformer.ts";
import type { Drawer } from "./drawers.ts";
import type { Material, Mesh } from "./mesh.ts";
import type { Pass } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
import { SharedSurfaces } from "./shared-surfaces.ts";

interface BatchKey {
  look: string;
  /** The look and the overrides. */
  whole: string;
}

/** Sorts entities with a mesh into batches by their look. */
export class MeshDrawer implements Drawer {
  readonly #batches = new Map<string, Batch>();
  readonly #keys = new WeakMap<Batch, BatchKey>();
  /** By look, the batches that have just emptied. An entity whose overrides change takes one, so nothing is rebuilt. */
  readonly #spares = new Map<string, Set<Batch>>();
  readonly #justUsed = new Map<string, Map<string | undefined, Batch>>();
  /** These two are indexed by slot. */
  #batchOf: (Batch | undefined)[] = [];
  readonly #indexOf: number[] = [];
  #unplaced: Set<Entity>;
  /** The batches by look, so that those with one material draw in a row. */
  #inOrder: Batch[] | undefined;
  readonly #surfaces: SharedSurfaces;
  readonly #stops: Stop[];

  constructor(
    private readonly renderer: Renderer,
    private readonly meshes: Store<typeof Mesh.fields>,
    private readonly materials: Store<typeof Material.fields>,
  ) {
    this.#surfaces = new SharedSurfaces(renderer);
    this.#unplaced = new Set(meshes.rows.keys());
    const onChange = (entity: Entity): void => {
      // At once, because a destroyed entity's slot may have a new owner by the next frame.
      this.#remove(entity.slot);
      if (entity.alive) this.#unplaced.add(entity);
      else this.#unplaced.delete(entity);
    };
    const onRestore = (): void => {
      for (const batch of this.#batches.values()) batch.count = 0;
      this.#batchOf = [];
      this.#unplaced = new Set(meshes.rows.keys());
    };
    this.#stops = [meshes.changed.on(onChange), materials.changed.on(onChange), renderer.game.restored.on(onRestore)];
  }

  prepare(): void {
    for (const batch of this.#batches.values()) {
      if (batch.count > 0) continue;
      const { look } = this.#keys.get(batch) as BatchKey;
      const spares = this.#spares.get(look) ?? new Set();
      this.#spares.set(look, spares.add(batch));
    }
    for (const entity of this.#unplaced) this.#place(entity);
    this.#unplaced.clear();
    this.#justUsed.clear();
    // Empty batches go last, so that an entity whose look changed does not reload what both looks use.
    for (const batch of this.#batches.values()) if (batch.count > 0) batch.prepare();
    for (const spares of this.#spares.values()) for (const batch of spares) this.#unlist(batch).dispose();
    this.#spares.clear();
  }

  collect(pass: Pass): void {
    this.#inOrder ??= [...this.#batches.keys()].sort().map((key) => this.#batches.get(key) as Batch);
    for (const batch of this.#inOrder) batch.collect(pass);
  }

  boundsOf(entity: Entity): Box3 | undefined {
    return this.#batchOf[entity.slot]?.boundsOf(entity.slot);
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    for (const batch of this.#batches.values()) batch.dispose();
  }

  #place(entity: Entity): void {
    const { mesh, castShadows = true } = this.meshes.rows.get(entity) ?? {};
    if (!mesh || !entity.active) return;
    const { material = null, slots = [], uniforms = {} } = this.materials.rows.get(entity) ?? {};
    const createDeformer = entity.game.use(Deforming).deformerFor?.(entity);
    // Most entities of a scene find their batch without building its key.
    const hasOverrides = Object.keys(uniforms).length > 0;
    const isPlain = castShadows && !createDeformer && slots.length === 0 && !hasOverrides;
    const known = isPlain ? this.#justUsed.get(mesh.asset)?.get(material?.asset) : undefined;
    if (known) {
      this.#add(entity, known);
      return;
    }
    const overrides = JSON.stringify(uniforms);
    const materials = [material, ...slots];
    const look = `${materials.map((ref) => ref?.asset)} ${mesh.asset} ${[!createDeformer, castShadows, hasOverrides]}`;
    const whole = `${look} ${overrides}`;
    const spares = this.#spares.get(look);
    let batch = this.#batches.get(whole);
    if (!batch) {
      const [spare] = spares ?? [];
      const sharedSurfaces = hasOverrides || createDeformer ? undefined : this.#surfaces;
      batch = spare
        ? this.#unlist(spare)
        : new Batch(this.renderer, {
            mesh,
            materials,
            castsShadows: castShadows,
            deformer: createDeformer?.(),
            sharedSurfaces,
          });
      if (hasOverrides) batch.overrides = JSON.parse(overrides);
      this.#inOrder = undefined;
      this.#batches.set(whole, batch);
      this.#keys.set(batch, { look, whole });
    }
    spares?.delete(batch);
    if (isPlain)
      this.#justUsed.set(mesh.asset, (this.#justUsed.get(mesh.asset) ?? new Map()).set(material?.asset, batch));
    this.#add(entity, batch);
  }

  #add(entity: Entity, batch: Batch): void {
    this.#batchOf[entity.slot] = batch;
    this.#indexOf[entity.slot] = batch.add(entity.slot);
  }

  #unlist(batch: Batch): Batch {
    this.#batches.delete((this.#keys.get(batch) as BatchKey).whole);
    this.#inOrder = undefined;
    return batch;
  }

  #remove(slot: number): void {
    const batch = this.#batchOf[slot];
    if (!batch) return;
    const index = this.#indexOf[slot];
    this.#indexOf[batch.removeAt(index)] = index;
    this.#batchOf[slot] = undefined;
  }
}
