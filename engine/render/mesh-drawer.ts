import type { Box3 } from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Component } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import type { Stop } from "../core/signal.ts";
import type { Store } from "../core/store.ts";
import { Batch } from "./batch.ts";
import { type Deformer, Deforming } from "./deformer.ts";
import { DrawList } from "./draw-list.ts";
import type { Drawer } from "./drawers.ts";
import { Members, NO_BATCH } from "./members.ts";
import type { Material, Mesh } from "./mesh.ts";
import type { Pass } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
import { SharedSurfaces } from "./shared-surfaces.ts";

type MeshRow = Component<typeof Mesh>;
type MaterialRow = Component<typeof Material>;

/** Sorts entities with a mesh into batches by their look. */
export class MeshDrawer implements Drawer {
  readonly #batches = new Map<string, Batch>();
  readonly #byId: (Batch | undefined)[] = [undefined];
  readonly #freeIds: number[] = [];
  readonly #members = new Members();
  readonly #list: DrawList;
  /** By look, the batches that have just emptied. An entity whose overrides change takes one, so nothing is rebuilt. */
  readonly #spares = new Map<string, Set<Batch>>();
  readonly #justUsed = new Map<MeshRow, Map<MaterialRow | undefined, Batch>>();
  /** Batches are prepared only when they are new, have new overrides, bend their meshes, or some asset changes. */
  readonly #renewed = new Set<Batch>();
  readonly #deformed = new Set<Batch>();
  #assetsSeen = -1;
  readonly #unplaced = new Set<Entity>();
  /** None is placed, whatever `#unplaced` says. */
  #isEmpty = true;
  #isInOrder = true;
  /** The alpha that this frame's spheres were measured for. */
  #measuredAt: number | undefined;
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
    this.#list = new DrawList(renderer.game.world.transforms, this.#members, renderer.runs, this.#byId);
    const onChange = (entity: Entity): void => {
      // At once, because a destroyed entity's slot may have a new owner by the next frame.
      this.#remove(entity.slot);
      if (entity.alive) this.#unplaced.add(entity);
      else this.#unplaced.delete(entity);
    };
    const onRestore = (): void => {
      for (const batch of this.#batches.values()) {
        batch.count = 0;
        batch.deformed?.clear();
        this.#spare(batch);
      }
      this.#members.clear();
      this.#isEmpty = true;
    };
    this.#stops = [meshes.changed.on(onChange), materials.changed.on(onChange), renderer.game.restored.on(onRestore)];
  }

  prepare(): void {
    const { assetsVersion, game, runs } = this.renderer;
    const isStale = this.#assetsSeen !== assetsVersion;
    this.#measuredAt = undefined;
    if (!isStale && !this.#isEmpty && this.#unplaced.size + this.#deformed.size + this.#spares.size === 0) return;
    this.#members.reserve(game.world.transforms.count);
    if (this.#isEmpty) this.meshes.rows.forEach(this.#place);
    else for (const entity of this.#unplaced) this.#place(this.meshes.rows.get(entity), entity);
    this.#isEmpty = false;
    this.#unplaced.clear();
    this.#justUsed.clear();
    this.#assetsSeen = assetsVersion;
    if (isStale) runs.forgetFamilies();
    for (const batch of this.#deformed) this.#renewed.add(batch);
    for (const batch of isStale ? this.#batches.values() : this.#renewed) {
      this.#list.forgetPlans(batch);
      if (batch.count > 0) batch.prepare(this.#members);
    }
    this.#renewed.clear();
    // Empty batches go last, so that an entity whose look changed does not reload what both looks use.
    for (const spares of this.#spares.values()) for (const batch of spares) this.#drop(batch);
    this.#spares.clear();
  }

  collect(pass: Pass): void {
    // By key, so that those with one mesh draw in a row.
    if (!this.#isInOrder) this.#list.setOrder([...this.#batches.values()].sort((a, b) => (a.key < b.key ? -1 : 1)));
    this.#isInOrder = true;
    if (this.#measuredAt !== pass.alpha) this.#members.measure(this.renderer.game.world.transforms, pass.alpha !== 1);
    this.#measuredAt = pass.alpha;
    this.#list.collect(pass);
  }

  boundsOf({ slot }: Entity): Box3 | undefined {
    return this.#byId[this.#members.batchIds[slot] ?? NO_BATCH]?.boundsOf(slot);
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
    batch.count++;
    batch.deformed?.add(entity.slot);
    this.#members.put(entity.slot, batch.id);
  };

  #batchFor(mesh: AssetRef, castShadows: boolean, row?: MaterialRow, createDeformer?: () => Deformer): Batch {
    const { material = null, slots = [], uniforms = {} } = row ?? {};
    const hasOverrides = Object.keys(uniforms).length > 0;
    const overrides = JSON.stringify(uniforms);
    const materials = [material, ...slots];
    const look = `${mesh.asset} ${materials.map((ref) => ref?.asset)} ${[!createDeformer, castShadows, hasOverrides]}`;
    const whole = `${look} ${overrides}`;
    const spares = this.#spares.get(look);
    let batch = this.#batches.get(whole);
    if (!batch) {
      [batch] = spares ?? [];
      if (batch) this.#batches.delete(batch.key);
      else {
        const sharedSurfaces = hasOverrides || createDeformer ? undefined : this.#surfaces;
        const deformer = createDeformer?.();
        const id = this.#freeIds.pop() ?? this.#byId.length;
        batch = new Batch(this.renderer, id, look, {
          mesh,
          materials,
          castsShadows: castShadows,
          deformer,
          sharedSurfaces,
        });
        this.#byId[id] = batch;
        this.#members.setShape(id);
        if (deformer) this.#deformed.add(batch);
        this.#isInOrder = false;
      }
      if (hasOverrides) batch.overrides = JSON.parse(overrides);
      this.#renewed.add(batch);
      this.#batches.set(whole, batch);
      batch.key = whole;
    }
    spares?.delete(batch);
    return batch;
  }

  #spare(batch: Batch): void {
    const look = batch.lookKey;
    this.#spares.set(look, (this.#spares.get(look) ?? new Set()).add(batch));
  }

  #drop(batch: Batch): void {
    this.#batches.delete(batch.key);
    this.#deformed.delete(batch);
    this.#byId[batch.id] = undefined;
    this.#freeIds.push(batch.id);
    this.#list.forgetPlans(batch);
    this.#isInOrder = false;
    batch.dispose();
  }

  #remove(slot: number): void {
    const batch = this.#byId[this.#members.batchIds[slot] ?? NO_BATCH];
    if (!batch) return;
    this.#members.put(slot, NO_BATCH);
    batch.deformed?.delete(slot);
    if (--batch.count === 0) this.#spare(batch);
  }
}
