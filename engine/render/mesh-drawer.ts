import type { Box3 } from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Component } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import type { Stop } from "../core/signal.ts";
import type { Store } from "../core/store.ts";
import { grown } from "../core/tree.ts";
import { Batch } from "./batch.ts";
import { type Deformer, Deforming } from "./deformer.ts";
import type { Drawer } from "./drawers.ts";
import type { Material, Mesh } from "./mesh.ts";
import type { Pass } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
import { SharedSurfaces } from "./shared-surfaces.ts";

type MeshRow = Component<typeof Mesh>;
type MaterialRow = Component<typeof Material>;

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
  readonly #justUsed = new Map<MeshRow, Map<MaterialRow | undefined, Batch>>();
  /** Batches are prepared only when they are new, have new overrides, bend their meshes, or some asset changes. */
  readonly #renewed = new Set<Batch>();
  readonly #deformed = new Set<Batch>();
  #assetsSeen = -1;
  /** These two are indexed by slot. */
  #batchOf: (Batch | undefined)[] = [];
  #indexOf: Int32Array = new Int32Array(0);
  readonly #unplaced = new Set<Entity>();
  /** None is placed, whatever `#unplaced` says. */
  #isEmpty = true;
  /** The batches by look, so that those with one material draw in a row. */
  #inOrder: Batch[] | undefined;
  readonly #surfaces: SharedSurfaces;
  readonly #deforming: ReturnType<typeof Deforming>;
  readonly #stops: Stop[];

  constructor(
    private readonly renderer: Renderer,
    private readonly meshes: Store<typeof Mesh.fields>,
    private readonly materials: Store<typeof Material.fields>,
  ) {
    this.#surfaces = new SharedSurfaces(renderer);
    this.#deforming = renderer.game.use(Deforming);
    const onChange = (entity: Entity): void => {
      // At once, because a destroyed entity's slot may have a new owner by the next frame.
      this.#remove(entity.slot);
      if (entity.alive) this.#unplaced.add(entity);
      else this.#unplaced.delete(entity);
    };
    const onRestore = (): void => {
      for (const batch of this.#batches.values()) {
        batch.members.count = 0;
        this.#spare(batch);
      }
      this.#batchOf = [];
      this.#isEmpty = true;
    };
    this.#stops = [meshes.changed.on(onChange), materials.changed.on(onChange), renderer.game.restored.on(onRestore)];
  }

  prepare(): void {
    const { assetsVersion } = this.renderer;
    const isStale = this.#assetsSeen !== assetsVersion;
    if (!isStale && !this.#isEmpty && this.#unplaced.size + this.#deformed.size + this.#spares.size === 0) return;
    const { count } = this.renderer.game.world.transforms;
    if (this.#indexOf.length < count) this.#indexOf = grown(this.#indexOf, count * 2);
    if (this.#isEmpty) this.#batchOf = new Array(count);
    if (this.#isEmpty) this.meshes.rows.forEach(this.#place);
    else for (const entity of this.#unplaced) this.#place(this.meshes.rows.get(entity), entity);
    this.#isEmpty = false;
    this.#unplaced.clear();
    this.#justUsed.clear();
    this.#assetsSeen = assetsVersion;
    for (const batch of isStale ? this.#batches.values() : new Set([...this.#renewed, ...this.#deformed])) {
      if (batch.members.count > 0) batch.prepare();
    }
    this.#renewed.clear();
    // Empty batches go last, so that an entity whose look changed does not reload what both looks use.
    for (const spares of this.#spares.values()) for (const batch of spares) this.#drop(batch);
    this.#spares.clear();
  }

  collect(pass: Pass): void {
    this.#inOrder ??= [...this.#batches.keys()].sort().map((key) => this.#batches.get(key) as Batch);
    const batches = this.#inOrder;
    for (let at = 0; at < batches.length; at++) batches[at].collect(pass);
  }

  boundsOf(entity: Entity): Box3 | undefined {
    return this.#batchOf[entity.slot]?.boundsOf(entity.slot);
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    for (const batch of this.#batches.values()) batch.dispose();
  }

  readonly #place = (meshRow: MeshRow | undefined, entity: Entity): void => {
    if (!meshRow?.mesh || !entity.active) return;
    const materialRow = this.materials.rows.get(entity);
    const createDeformer = this.#deforming.deformerFor?.(entity);
    // Most entities of a scene share their rows, and so find their batch without building its key.
    let batch = createDeformer ? undefined : this.#justUsed.get(meshRow)?.get(materialRow);
    if (!batch) {
      batch = this.#batchFor(meshRow.mesh, meshRow.castShadows, materialRow, createDeformer);
      if (!createDeformer)
        this.#justUsed.set(meshRow, (this.#justUsed.get(meshRow) ?? new Map()).set(materialRow, batch));
    }
    this.#batchOf[entity.slot] = batch;
    this.#indexOf[entity.slot] = batch.members.add(entity.slot);
  };

  #batchFor(mesh: AssetRef, castShadows: boolean, row?: MaterialRow, createDeformer?: () => Deformer): Batch {
    const { material = null, slots = [], uniforms = {} } = row ?? {};
    const hasOverrides = Object.keys(uniforms).length > 0;
    const overrides = JSON.stringify(uniforms);
    const materials = [material, ...slots];
    const look = `${materials.map((ref) => ref?.asset)} ${mesh.asset} ${[!createDeformer, castShadows, hasOverrides]}`;
    const whole = `${look} ${overrides}`;
    const spares = this.#spares.get(look);
    let batch = this.#batches.get(whole);
    if (!batch) {
      [batch] = spares ?? [];
      if (batch) this.#batches.delete((this.#keys.get(batch) as BatchKey).whole);
      else {
        const sharedSurfaces = hasOverrides || createDeformer ? undefined : this.#surfaces;
        const deformer = createDeformer?.();
        batch = new Batch(this.renderer, { mesh, materials, castsShadows: castShadows, deformer, sharedSurfaces });
        if (deformer) this.#deformed.add(batch);
        this.#inOrder = undefined;
      }
      if (hasOverrides) batch.overrides = JSON.parse(overrides);
      this.#renewed.add(batch);
      this.#batches.set(whole, batch);
      this.#keys.set(batch, { look, whole });
    }
    spares?.delete(batch);
    return batch;
  }

  #spare(batch: Batch): void {
    const { look } = this.#keys.get(batch) as BatchKey;
    this.#spares.set(look, (this.#spares.get(look) ?? new Set()).add(batch));
  }

  #drop(batch: Batch): void {
    this.#batches.delete((this.#keys.get(batch) as BatchKey).whole);
    this.#deformed.delete(batch);
    this.#inOrder = undefined;
    batch.dispose();
  }

  #remove(slot: number): void {
    const batch = this.#batchOf[slot];
    if (!batch) return;
    const index = this.#indexOf[slot];
    this.#indexOf[batch.members.removeAt(index)] = index;
    this.#batchOf[slot] = undefined;
    if (batch.members.count === 0) this.#spare(batch);
  }
}
