// Where every shape is. This is a cache of components and transforms: `refresh` changes no state, so drawing and queries
// may call it at any time, and after a restore it is built again.

import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Store } from "../core/store.ts";
import { type Plain, runningValues } from "../core/values.ts";
import type { XYZ } from "../core/vector.ts";
import { Actor, Part, type Surface, type Trail } from "./actor.ts";
import { BoxTree } from "./box-tree.ts";
import {
  type bodyFields,
  type characterFields,
  colliderFields,
  type GivenShape,
  type jointFields,
  shapeFields,
} from "./fields.ts";
import type { Form } from "./form.ts";

export interface Stores {
  colliders: Store<typeof colliderFields>;
  bodies: Store<typeof bodyFields>;
  characters: Store<typeof characterFields>;
  joints: Store<typeof jointFields>;
}

/** A component that gives entities shapes. They are asked for again whenever it changes. */
export interface ShapeSource {
  store: Pick<Store, "changed"> & { rows: ReadonlyMap<Entity, unknown> };
  shapesOf(entity: Entity): readonly GivenShape[];
}

const MAX_LAYERS = 32;
/** Around each box, so that shapes that nearly touch are found too. */
const MARGIN = 0.015;
/** A step looks at a moved actor, and the next one sees that it has stopped. */
const STEPS_AWAKE = 2;
const PLAIN_SURFACE: Surface = { friction: colliderFields.friction.default, bounce: 0 };

const box = new Float64Array(6);

/** The box that a form covers on its way from an entity position along a move. It is valid until the next call. */
export function sweptBox(form: Form, at: XYZ, dx: number, dy: number, dz: number): Float64Array {
  box[0] = at.x + form.ox - form.ex - MARGIN + Math.min(0, dx);
  box[1] = at.y + form.oy - form.ey - MARGIN + Math.min(0, dy);
  box[2] = at.z + form.oz - form.ez - MARGIN + Math.min(0, dz);
  box[3] = at.x + form.ox + form.ex + MARGIN + Math.max(0, dx);
  box[4] = at.y + form.oy + form.ey + MARGIN + Math.max(0, dy);
  box[5] = at.z + form.oz + form.ez + MARGIN + Math.max(0, dz);
  return box;
}

export class Space {
  tree = new BoxTree<Part>();
  /** By slot. */
  actors: (Actor | undefined)[] = [];
  /** Those that have changed lately, in no fixed order. Some may have lost their parts since. */
  awake: Actor[] = [];
  /** Counts the actors that have been dropped, so that others can tell when to look for them. */
  removals = 0;
  /** Some actor has no trail yet. */
  hasUnanchored = false;
  readonly #trails: (Trail | undefined)[];
  readonly #sources: ShapeSource[] = [];
  readonly #unbuilt = new Set<Entity>();
  readonly #layers = new Map<string, number>();
  readonly #stale: Actor[] = [];

  constructor(
    readonly game: Game,
    readonly stores: Stores,
  ) {
    const { colliders, bodies, characters } = stores;
    this.#trails = game.state.track("collider trails", []);
    this.addSource({ store: colliders, shapesOf: (entity) => colliders.rows.get(entity)?.shapes ?? [] });
    // Scripts write to these all the time, and only adding or removing one matters here.
    const onMoverChange = (entity: Entity): void => {
      const actor = this.actors[entity.slot];
      const character = characters.rows.get(entity);
      const body = character ? undefined : bodies.rows.get(entity);
      if (actor && (actor.character !== character || actor.body !== body)) this.rebuild(entity);
    };
    bodies.changed.on(onMoverChange);
    characters.changed.on(onMoverChange);
    game.world.transforms.watcher = {
      moved: (slot) => {
        const actor = this.actors[slot];
        if (actor === undefined || actor.isStale) return;
        actor.isStale = true;
        this.#stale.push(actor);
      },
      jumped: (slot) => {
        const trail = this.#trails[slot];
        if (trail) trail.jumped = true;
      },
    };
    game.restored.on(() => {
      for (const actor of this.actors) for (const part of actor?.parts ?? []) part.isRemoved = true;
      this.tree = new BoxTree();
      this.actors = [];
      this.awake = [];
      this.removals++;
      this.#stale.length = 0;
      this.#unbuilt.clear();
      for (const { store } of this.#sources) for (const entity of store.rows.keys()) this.#unbuilt.add(entity);
    });
  }

  addSource(source: ShapeSource): void {
    this.#sources.push(source);
    source.store.changed.on((entity) => this.rebuild(entity));
    for (const entity of source.store.rows.keys()) this.rebuild(entity);
  }

  actorOf(entity: Entity): Actor | undefined {
    return entity.active ? this.actors[entity.slot] : undefined;
  }

  /** Layers, as bits. Which bit a name has differs between runs. */
  layerBits(names: readonly string[]): number {
    let bits = 0;
    for (const name of names) {
      if (!this.#layers.has(name)) {
        if (this.#layers.size === MAX_LAYERS) throw new Error(`The layer "${name}" is one more than ${MAX_LAYERS}.`);
        this.#layers.set(name, 1 << this.#layers.size);
      }
      bits |= this.#layers.get(name) as number;
    }
    return bits;
  }

  /** Drops the entity's actor at once, since its slot may soon have a new owner, and makes a new one when asked. */
  rebuild(entity: Entity): void {
    const actor = this.actors[entity.slot];
    if (actor) {
      for (const part of actor.parts.splice(0)) {
        part.isRemoved = true;
        this.tree.remove(part.leaf);
      }
      this.actors[entity.slot] = undefined;
      this.removals++;
    }
    if (entity.active && this.#sources.some(({ store }) => store.rows.has(entity))) this.#unbuilt.add(entity);
    else {
      this.#unbuilt.delete(entity);
      if (this.#trails[entity.slot]) this.#trails[entity.slot] = undefined;
    }
  }

  /** Catches up with components and transforms. */
  refresh(): void {
    this.game.world.transforms.flush();
    if (this.#unbuilt.size > 0) {
      for (const entity of this.#unbuilt) if (entity.active) this.#build(entity);
      this.#unbuilt.clear();
    }
    for (const actor of this.#stale) this.#read(actor);
    this.#stale.length = 0;
  }

  /** Starts the actor's next move from where it is. */
  anchor(actor: Actor): Trail {
    const { x, y, z, slot } = actor;
    this.#trails[slot] ??= { x, y, z, jumped: false, listens: false };
    actor.trail = Object.assign(this.#trails[slot], { x, y, z });
    this.cover(actor);
    return actor.trail;
  }

  /** Moves an actor, but not yet its entity. */
  shift(actor: Actor, { x, y, z }: XYZ, factor: number = 1): void {
    actor.x += x * factor;
    actor.y += y * factor;
    actor.z += z * factor;
    this.cover(actor);
  }

  /** Moves an entity to its actor. */
  commit(actor: Actor): void {
    const { transform, parent } = actor.entity;
    if (parent) transform.worldPosition = actor;
    else transform.position.copy(actor);
  }

  wake(actor: Actor): void {
    if (actor.stepsAwake === 0) this.awake.push(actor);
    actor.stepsAwake = STEPS_AWAKE;
  }

  /** Makes the actor's leaves cover its way since the last step. */
  cover(actor: Actor): void {
    const { trail, parts } = actor;
    const dx = trail ? actor.x - trail.x : 0;
    const dy = trail ? actor.y - trail.y : 0;
    const dz = trail ? actor.z - trail.z : 0;
    actor.dx = dx;
    actor.dy = dy;
    actor.dz = dz;
    actor.isStretched = false;
    for (let i = 0; i < parts.length; i++) this.tree.place(parts[i].leaf, sweptBox(parts[i], actor, -dx, -dy, -dz));
    this.wake(actor);
  }

  beginStep(): void {
    for (const actor of this.awake) {
      const { trail } = actor;
      if (!trail || this.actors[actor.slot] !== actor) continue;
      // A script that sets the position of a body or character puts it there. To move one, it has a velocity.
      if (actor.isFree && (actor.dx !== 0 || actor.dy !== 0 || actor.dz !== 0)) trail.jumped = true;
      if (trail.jumped) this.anchor(actor);
      else if (actor.isStretched) {
        this.cover(actor);
        actor.stepsAwake = 1;
      }
    }
  }

  endStep(): void {
    const { awake } = this;
    let kept = 0;
    for (const actor of awake) {
      const trail = actor.trail as Trail;
      if (this.actors[actor.slot] !== actor) continue;
      trail.x = actor.x;
      trail.y = actor.y;
      trail.z = actor.z;
      trail.jumped = false;
      actor.isStretched = actor.dx !== 0 || actor.dy !== 0 || actor.dz !== 0;
      actor.dx = actor.dy = actor.dz = 0;
      if (--actor.stepsAwake > 0) awake[kept++] = actor;
    }
    awake.length = kept;
  }

  #build(entity: Entity): void {
    const { colliders, bodies, characters } = this.stores;
    const character = characters.rows.get(entity);
    const body = character ? undefined : bodies.rows.get(entity);
    const actor = new Actor(entity, colliders.rows.get(entity) ?? PLAIN_SURFACE, body, character);
    const shapes = this.#sources.flatMap(({ store, shapesOf }) => (store.rows.has(entity) ? shapesOf(entity) : []));
    try {
      actor.parts = shapes.flatMap((given, index) => {
        const shape = runningValues(shapeFields, given as Plain);
        if (shape.type === "polygon" && shape.points.length < 3) return [];
        const mask = shape.collidesWith.length > 0 ? this.layerBits(shape.collidesWith) : -1;
        return new Part(actor, index, shape, this.game.resources.catalog, this.layerBits([shape.layer]), mask);
      });
    } catch (error) {
      this.game.reportError(error, "", `On "${entity.name}"`);
    }
    for (const part of actor.parts) part.leaf = this.tree.add(part);
    actor.trail = this.#trails[actor.slot];
    this.hasUnanchored ||= !actor.trail;
    this.actors[actor.slot] = actor;
    this.#read(actor);
  }

  #read(actor: Actor): void {
    const { world } = this.game.world.transforms;
    const { basis } = actor;
    const at = actor.slot * MATRIX_SIZE;
    let hasTurned = false;
    for (let i = 0; i < 9; i++) {
      if (basis[i] === world[at + i]) continue;
      basis[i] = world[at + i];
      hasTurned = true;
    }
    if (hasTurned) for (const part of actor.parts) part.turn(basis);
    actor.isStale = false;
    actor.x = world[at + 9];
    actor.y = world[at + 10];
    actor.z = world[at + 11];
    // One NaN in the tree would hide every other shape, so a lost entity waits far away.
    if (!Number.isFinite(actor.x + actor.y + actor.z)) actor.x = actor.y = actor.z = -1e12 - actor.slot * 1e3;
    this.cover(actor);
  }
}
