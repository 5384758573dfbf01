import { Entity } from "./entity.ts";
import type { Game } from "./game.ts";
import { Signal } from "./signal.ts";
import { notState } from "./state.ts";
import { NOWHERE, Transforms } from "./transforms.ts";
import { ROOT } from "./tree.ts";

export interface EntityOptions {
  id?: string;
  name?: string;
  parent?: Entity | null;
}

/** The entities of a game, and their tree. */
export class World {
  readonly transforms = new Transforms();
  /** An entity's `active` changed. */
  readonly activityChanged = new Signal<[Entity]>();
  /** Emitted for each entity that is being destroyed, while it still has its components. */
  readonly destroying = new Signal<[Entity]>();
  readonly destroyed = new Signal<[Entity]>();
  /** An entity got another parent, or another place among its siblings. */
  readonly reparented = new Signal<[Entity]>();
  readonly #game: Game;
  readonly #state = {
    byId: new Map<string, Entity>(),
    bySlot: [undefined, undefined] as (Entity | undefined)[],
    freeSlots: [] as number[],
    dying: [] as Entity[],
    madeIds: 0,
  };

  constructor(game: Game) {
    this.#game = game;
    game.state.track("world", this.#state);
    game.state.trackCustom("transforms", this.transforms);
    game.restored.on(() => {
      for (const entity of this.#state.byId.values()) entity.syncTransform();
    });
  }

  get [notState](): true {
    return true;
  }

  /** The living entities by id, in the order made. */
  get entities(): ReadonlyMap<string, Entity> {
    return this.#state.byId;
  }

  readonly byId = (id: string): Entity | undefined => this.#state.byId.get(id);

  at(slot: number): Entity | undefined {
    return this.#state.bySlot[slot];
  }

  childrenOf(parent: Entity | null): Entity[] {
    return this.transforms.childrenOf(parent?.slot ?? ROOT).map((slot) => this.at(slot) as Entity);
  }

  /** `top` and all below it, parents first. */
  subtree(top: Entity): Entity[] {
    const entities: Entity[] = [];
    for (let slot = top.slot; slot !== 0 && top.alive; slot = this.transforms.after(slot, top.slot)) {
      entities.push(this.at(slot) as Entity);
    }
    return entities;
  }

  /** An id that no entity has had, the same on every run. */
  makeId(): string {
    let id: string;
    do id = `@${++this.#state.madeIds}`;
    while (this.#state.byId.has(id));
    return id;
  }

  create({ id = this.makeId(), name = "", parent = null }: EntityOptions = {}): Entity {
    const { byId, bySlot, freeSlots } = this.#state;
    if (byId.has(id)) throw new Error(`An entity with the id "${id}" exists already.`);
    if (parent?.alive === false) throw new Error(`The parent "${parent.name}" has been destroyed.`);
    const slot = freeSlots.pop() ?? bySlot.length;
    const entity = new Entity(this.#game, id, slot);
    entity.name = name;
    entity.active = parent?.active ?? true;
    bySlot[slot] = entity;
    byId.set(id, entity);
    this.transforms.open(slot, parent?.slot ?? ROOT);
    return entity;
  }

  /** Whether `entity` is `top` or lies below it. */
  contains(top: Entity, entity: Entity | null): boolean {
    const isLeaf = this.transforms.after(top.slot, top.slot) === 0;
    for (let above = entity; above; above = isLeaf ? null : above.parent) if (above === top) return true;
    return false;
  }

  reparent(entity: Entity, parent: Entity | null): void {
    if (!entity.alive || parent?.alive === false) throw new Error("A destroyed entity cannot be parent or child.");
    if (this.contains(entity, parent)) throw new Error(`"${entity.name}" cannot be put inside itself.`);
    this.transforms.detach(entity.slot);
    this.transforms.append(entity.slot, parent?.slot ?? ROOT);
    this.transforms.touch(entity.slot);
    this.reparented.emit(entity);
    this.refreshActivity(entity);
  }

  /** Makes it the last of its siblings. */
  moveToEnd(entity: Entity): void {
    this.transforms.detach(entity.slot);
    this.transforms.append(entity.slot, this.transforms.parentOf(entity.slot));
    this.reparented.emit(entity);
  }

  refreshActivity(top: Entity): void {
    const shouldBeActive = (entity: Entity): boolean =>
      entity.alive && entity.enabled && entity.parent?.active !== false;
    if (top.active === shouldBeActive(top)) return;
    for (const entity of this.subtree(top)) {
      if (entity.active === shouldBeActive(entity)) continue;
      entity.active = !entity.active;
      this.activityChanged.emit(entity);
    }
  }

  destroy(top: Entity): void {
    const doomed = this.subtree(top);
    if (doomed.length > 0) this.transforms.detach(top.slot);
    // All are marked before any listener runs, so that a listener cannot destroy one of them again.
    for (const entity of doomed) {
      entity.alive = false;
      entity.active = false;
      this.#state.byId.delete(entity.id);
      this.#state.dying.push(entity);
    }
    for (const entity of doomed) this.destroying.emit(entity);
    for (const entity of doomed) this.destroyed.emit(entity);
  }

  /** Brings world matrices up to date and frees the slots of destroyed entities. The game calls it after each tick. */
  settle(): void {
    const { bySlot, freeSlots, dying } = this.#state;
    this.transforms.flush();
    if (dying.length === 0) return;
    for (const entity of dying.splice(0)) {
      bySlot[entity.slot] = undefined;
      freeSlots.push(entity.slot);
      entity.slot = NOWHERE;
      entity.syncTransform();
    }
  }
}
