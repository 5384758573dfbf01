// Where every shape is. This is a cache of components and transforms: `refresh` changes no state, so drawing and queries
// may call it at any time, and after a restore it is built again.

import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import { MATRIX_SIZE } from "../core/matrix.ts";
import { clamp } from "../core/scalar.ts";
import type { Store } from "../core/store.ts";
import { SLID } from "../core/transforms.ts";
import type { XYZ } from "../core/vector.ts";
import { Actor, type Part, type Surface } from "./actor.ts";
import type { BoxTree } from "./box-tree.ts";
import { type bodyFields, type characterFields, colliderFields, type jointFields } from "./fields.ts";
import type { Form } from "./form.ts";
import { MARGIN, Pairs } from "./pairs.ts";
import {
  ANCHORED,
  EXISTS,
  FRAME_SIZE,
  FREE,
  JUMPED,
  LEASH_SIZE,
  LISTENS,
  Places,
  POINTS_SIZE,
  STALE,
  START,
  TURNED,
  UNCOVERED,
} from "./places.ts";
import { type KeyedSource, type ShapeSource, ShapeSources } from "./shape-sources.ts";

export interface Stores {
  colliders: Store<typeof colliderFields>;
  bodies: Store<typeof bodyFields>;
  characters: Store<typeof characterFields>;
  joints: Store<typeof jointFields>;
}

/** What a keyed source has changed of an actor since the last step. */
export interface Edit {
  indices: Set<number>;
  /** The parts that it has added. */
  parts: Part[];
}

/** A step looks at a moved actor, and the next one sees that it has stopped. */
const STEPS_AWAKE = 2;
/** A leaf has room for this many ticks of its actor's move. The spread keeps them from all running out together. */
const TICKS_OF_ROOM = 8;
const ROOM_SPREAD = 16;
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
  readonly #places = new Places();
  pairs = new Pairs(this.#places);
  /** By slot. */
  actors: (Actor | undefined)[] = [];
  readonly sources: ShapeSources;
  /** An edit does not wake its actor, since that would cost as much as all its parts. */
  readonly edits = new Map<Actor, Edit>();
  /** Counts the times that parts have been dropped, so that others can tell when to look for them. */
  removals = 0;
  /** The slots that have changed lately, in no fixed order. */
  readonly #awake: number[] = [];
  readonly #unanchored: Actor[] = [];
  readonly #unbuilt = new Set<Entity>();
  readonly #unedited = new Map<Entity, KeyedSource>();
  /** Emptying an array would give its memory back, to be taken again in every tick. */
  readonly #stale: number[] = [];
  #staleCount = 0;
  /** A crowd is swept without the tree, so its leaves follow only once something searches it. */
  readonly #uncovered: number[] = [];

  constructor(
    readonly game: Game,
    readonly stores: Stores,
  ) {
    const { colliders, bodies, characters } = stores;
    const places = this.#places;
    this.sources = new ShapeSources(game);
    game.state.trackCustom("collider places", places);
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
      moved: (slots, count, change) => this.#markStale(slots, count, change === SLID ? STALE : STALE | TURNED),
      jumped: (slot) => {
        if (places.marks[slot] & ANCHORED) places.marks[slot] |= JUMPED;
      },
    };
    game.restored.on(() => {
      for (const actor of this.actors) for (const part of actor?.parts ?? []) part.isRemoved = true;
      this.pairs = new Pairs(places);
      this.actors = [];
      this.removals++;
      this.#staleCount = this.#uncovered.length = this.#awake.length = this.#unanchored.length = 0;
      this.#unbuilt.clear();
      this.edits.clear();
      for (const { store } of this.sources.all) for (const entity of store.rows.keys()) this.#unbuilt.add(entity);
    });
  }

  get tree(): BoxTree<Part> {
    this.#coverMoved();
    return this.pairs.tree;
  }

  /** The actors that have changed lately, by slot. */
  get awake(): Actor[] {
    const actors: Actor[] = [];
    for (const slot of new Int32Array(this.#awake).sort()) if (this.actors[slot]) actors.push(this.actors[slot]);
    return actors;
  }

  /** The actors that have a body. */
  get bodies(): Actor[] {
    const actors: Actor[] = [];
    for (const entity of this.stores.bodies.rows.keys()) {
      const actor = this.actorOf(entity);
      if (actor?.body) actors.push(actor);
    }
    return actors;
  }

  addSource(source: ShapeSource | KeyedSource): void {
    this.sources.all.push(source);
    source.store.changed.on((entity) => this.rebuild(entity));
    if ("edited" in source) source.edited.on((entity) => this.#unedited.set(entity, source));
    for (const entity of source.store.rows.keys()) this.rebuild(entity);
  }

  actorOf(entity: Entity): Actor | undefined {
    return entity.active ? this.actors[entity.slot] : undefined;
  }

  /** Drops the entity's actor at once, since its slot may soon have a new owner, and makes a new one when asked. */
  rebuild(entity: Entity): void {
    const actor = this.actors[entity.slot];
    if (actor) {
      for (const part of actor.parts.splice(0)) this.pairs.remove(part);
      this.edits.delete(actor);
      this.actors[entity.slot] = undefined;
      this.#places.flags[entity.slot] = 0;
      this.removals++;
    }
    if (entity.active && this.sources.all.some(({ store }) => store.rows.has(entity))) this.#unbuilt.add(entity);
    else {
      this.#unbuilt.delete(entity);
      this.#places.marks[entity.slot] = 0;
    }
  }

  /** Catches up with components and transforms. */
  refresh(): void {
    this.game.world.transforms.flush();
    if (this.#unbuilt.size > 0) {
      for (const entity of this.#unbuilt) if (entity.active) this.#build(entity);
      this.#unbuilt.clear();
    }
    if (this.#unedited.size > 0) {
      for (const [entity, source] of this.#unedited) this.#edit(this.actorOf(entity), source);
      this.#unedited.clear();
    }
    this.#readStale();
    this.#staleCount = 0;
  }

  #markStale(slots: Int32Array, count: number, how: number): void {
    const { flags } = this.#places;
    const stale = this.#stale;
    let staleCount = this.#staleCount;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      if (slot >= flags.length || !(flags[slot] & EXISTS)) continue;
      if (!(flags[slot] & STALE)) stale[staleCount++] = slot;
      flags[slot] |= how;
    }
    this.#staleCount = staleCount;
  }

  #readStale(): void {
    const stale = this.#stale;
    for (let i = 0; i < this.#staleCount; i++) if (this.#places.flags[stale[i]] & STALE) this.#read(stale[i]);
  }

  /** The actors whose start is not known yet. The caller anchors them. */
  takeUnanchored(): Actor[] {
    return this.#unanchored
      .splice(0)
      .filter((actor) => this.actors[actor.slot] === actor && !(this.#places.marks[actor.slot] & ANCHORED));
  }

  /** Starts the actor's next move from where it is. */
  anchor(actor: Actor, listens: boolean = false): void {
    const { points, marks } = this.#places;
    const at = actor.slot * POINTS_SIZE;
    const isUnheard = (marks[actor.slot] & (ANCHORED | LISTENS)) === ANCHORED;
    marks[actor.slot] |= ANCHORED | (listens ? LISTENS : 0);
    points.copyWithin(at + START, at, at + START);
    this.#leash(actor.slot);
    this.wake(actor.slot);
    // Pairs that nobody listened to were not listed.
    if (listens && isUnheard) this.rebuild(actor.entity);
  }

  /** Puts an actor somewhere, but not yet its entity. */
  put({ slot }: Actor, { x, y, z }: XYZ): void {
    const { points } = this.#places;
    points[slot * POINTS_SIZE] = x;
    points[slot * POINTS_SIZE + 1] = y;
    points[slot * POINTS_SIZE + 2] = z;
    this.#noteMove(slot);
  }

  shift(actor: Actor, { x, y, z }: XYZ, factor: number = 1): void {
    this.put(actor, { x: actor.x + x * factor, y: actor.y + y * factor, z: actor.z + z * factor });
  }

  /** Moves an entity to its actor. */
  commit(actor: Actor): void {
    const { transform, parent } = actor.entity;
    if (parent) transform.worldPosition = actor;
    else transform.position.copy(actor);
  }

  wake(slot: number): void {
    const { stepsAwake } = this.#places;
    if (stepsAwake[slot] === 0) this.#awake.push(slot);
    stepsAwake[slot] = STEPS_AWAKE;
  }

  beginStep(): void {
    const { flags, marks } = this.#places;
    const awake = this.#awake;
    for (let i = 0; i < awake.length; i++) {
      const slot = awake[i];
      if (!(flags[slot] & EXISTS) || !(flags[slot] & FREE || marks[slot] & JUMPED)) continue;
      const actor = this.actors[slot] as Actor;
      // A script that sets the position of a body or character puts it there. To move one, it has a velocity.
      if (actor.dx === 0 && actor.dy === 0 && actor.dz === 0) continue;
      marks[slot] |= JUMPED;
      this.anchor(actor);
    }
  }

  /** Has `test` look at each pair of leaves that may have begun or ceased to touch. */
  scan(test: (a: number, b: number) => boolean): void {
    this.pairs.scan(this.#awake, test, () => this.#coverMoved());
  }

  endStep(): void {
    this.#awake.length = this.#age();
    if (this.edits.size > 0) this.edits.clear();
    // Each actor that is built again adds to the list.
    if (this.#uncovered.length > this.actors.length * 2) this.#coverMoved();
  }

  /** Moves those that stay awake to the front of the list, and counts them. */
  #age(): number {
    const { points, marks, flags, stepsAwake } = this.#places;
    const awake = this.#awake;
    let kept = 0;
    for (let i = 0; i < awake.length; i++) {
      const slot = awake[i];
      const at = slot * POINTS_SIZE;
      points[at + START] = points[at];
      points[at + START + 1] = points[at + 1];
      points[at + START + 2] = points[at + 2];
      marks[slot] &= ~JUMPED;
      if (--stepsAwake[slot] > 0) awake[kept++] = slot;
      else if (flags[slot] & EXISTS) this.#leash(slot);
    }
    return kept;
  }

  #build(entity: Entity): void {
    const { colliders, bodies, characters } = this.stores;
    const character = characters.rows.get(entity);
    const body = character ? undefined : bodies.rows.get(entity);
    const actor = new Actor(this.#places, entity, colliders.rows.get(entity) ?? PLAIN_SURFACE, body, character);
    actor.parts = this.sources.partsOf(actor);
    const { slot } = actor;
    const places = this.#places;
    places.reserve(slot);
    places.flags[slot] = EXISTS | TURNED | (actor.isFree ? FREE : 0);
    places.frames[slot * FRAME_SIZE] = Number.NaN;
    for (const part of actor.parts) this.pairs.add(part);
    if (!(places.marks[slot] & ANCHORED)) this.#unanchored.push(actor);
    this.actors[slot] = actor;
    this.#read(slot);
  }

  #edit(actor: Actor | undefined, source: KeyedSource): void {
    if (!actor || !source.store.rows.has(actor.entity)) return;
    const { indices, parts } = this.sources.editsOf(actor, source);
    for (const part of actor.replaceParts(indices, parts)) this.pairs.remove(part);
    this.removals++;
    const { basis, slot } = actor;
    for (const part of parts) {
      this.pairs.add(part);
      this.pairs.measure(part.turn(basis));
      this.pairs.placeLeaf(part.leaf, this.#places.leashes, slot * LEASH_SIZE);
    }
    const edit = this.edits.get(actor) ?? { indices: new Set(), parts: [] };
    for (const index of indices) edit.indices.add(index);
    for (const part of parts) edit.parts.push(part);
    this.edits.set(actor, edit);
  }

  #read(slot: number): void {
    const { world } = this.game.world.transforms;
    const { points, flags, marks } = this.#places;
    const from = slot * MATRIX_SIZE;
    const at = slot * POINTS_SIZE;
    points[at] = world[from + 9];
    points[at + 1] = world[from + 10];
    points[at + 2] = world[from + 11];
    // One NaN in the tree would hide every other shape, so a lost entity waits far away.
    if (!Number.isFinite(points[at] + points[at + 1] + points[at + 2])) points.fill(-1e12 - slot * 1e3, at, at + START);
    if (!(marks[slot] & ANCHORED)) points.copyWithin(at + START, at, at + START);
    if (flags[slot] & TURNED) this.#turn(slot);
    flags[slot] &= ~(STALE | TURNED);
    this.#noteMove(slot);
  }

  #turn(slot: number): void {
    const { world } = this.game.world.transforms;
    const { frames } = this.#places;
    let isSame = true;
    for (let i = 0; i < 9; i++) {
      isSame &&= frames[slot * FRAME_SIZE + i] === world[slot * MATRIX_SIZE + i];
      frames[slot * FRAME_SIZE + i] = world[slot * MATRIX_SIZE + i] || 0;
    }
    if (isSame) return;
    const actor = this.actors[slot] as Actor;
    const { basis, parts } = actor;
    actor.turns++;
    for (const part of parts) this.pairs.measure(part.turn(basis));
    this.#leash(slot);
  }

  #noteMove(slot: number): void {
    const { flags } = this.#places;
    if (!(flags[slot] & UNCOVERED)) this.#uncovered.push(slot);
    flags[slot] |= UNCOVERED;
    this.wake(slot);
  }

  /** Makes sure that each actor's leaves cover its way since the last step. */
  #coverMoved(): void {
    const { points, leashes, flags } = this.#places;
    for (let slot = this.#uncovered.pop(); slot !== undefined; slot = this.#uncovered.pop()) {
      if (!(flags[slot] & UNCOVERED)) continue;
      flags[slot] &= ~UNCOVERED;
      for (let axis = 0; axis < 3; axis++) {
        const position = points[slot * POINTS_SIZE + axis];
        const start = points[slot * POINTS_SIZE + START + axis];
        const leash = slot * LEASH_SIZE + axis;
        if (Math.min(position, start) < leashes[leash] || Math.max(position, start) > leashes[leash + 3])
          this.#leash(slot);
      }
    }
  }

  /** Fits the leaves to the actor's move, with room for it to go on, though never more room than it is wide. */
  #leash(slot: number): void {
    const { points, leashes, firstLeaves } = this.#places;
    const width = this.pairs.widthOf(firstLeaves[slot]);
    const leash = slot * LEASH_SIZE;
    for (let axis = 0; axis < 3; axis++) {
      const position = points[slot * POINTS_SIZE + axis];
      const start = points[slot * POINTS_SIZE + START + axis];
      const ahead = position + clamp((position - start) * (TICKS_OF_ROOM + (slot % ROOM_SPREAD)), -width, width);
      leashes[leash + axis] = Math.min(start, ahead);
      leashes[leash + 3 + axis] = Math.max(start, ahead);
    }
    this.pairs.place(firstLeaves[slot], leashes, leash);
  }
}
