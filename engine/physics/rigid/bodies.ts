// Makes Rapier's bodies and colliders follow the actors. Every call compares with what Rapier was last told, which is
// state, so looking at an unchanged actor does nothing and a restored game tells Rapier just what the first run did.

import { type RigidBody, RigidBodyDesc, RigidBodyType, type World } from "@dimforge/rapier3d-deterministic-compat";
import type { Entity } from "../../core/entity.ts";
import type { Matrix } from "../../core/matrix.ts";
import { RADIANS_PER_DEGREE } from "../../core/trig.ts";
import { Vec3 } from "../../core/vector.ts";
import type { Actor } from "../actor.ts";
import type { BodyValues } from "../fields.ts";
import type { Space } from "../space.ts";
import type { Colliders, ToldParts } from "./colliders.ts";
import { axesOf, turnTo } from "./pose.ts";
import { rotationOf } from "./shapes.ts";
import { matches, type Signature } from "./signature.ts";

/** What Rapier knows of an entity. */
interface Told {
  handle: number;
  parts: ToldParts;
  makeup: Signature;
  pose: Signature;
  motion: Signature;
}

const point = new Vec3();
const rotation = { x: 0, y: 0, z: 0, w: 1 };

function isAt({ x, y, z }: Actor, pose: Signature): boolean {
  return x === pose[0] && y === pose[1] && z === pose[2];
}

function poseOf(actor: Actor, axes: Matrix): Signature {
  return [actor.x, actor.y, actor.z, axes[0], axes[1], axes[2], axes[3], axes[4], axes[5]];
}

function motionOf({ velocity: v, spin, gravityScale, drag, spinDrag, mass, lockRotation }: BodyValues): Signature {
  return [v.x, v.y, v.z, spin.x, spin.y, spin.z, gravityScale, drag, spinDrag, mass, Number(lockRotation)];
}

function depthInTree(entity: Entity | null): number {
  let depth = 0;
  for (let above = entity; above; above = above.parent) depth++;
  return depth;
}

export class Bodies {
  readonly #told: Map<Entity, Told>;
  readonly #colliders: Colliders;
  /** By slot: an actor whose colliders are known to be right, as of so many turns. */
  readonly #fitted: { actor: Actor; turns: number }[] = [];
  #removalsSeen = 0;

  constructor(
    private readonly space: Space,
    colliders: Colliders,
  ) {
    this.#told = space.game.state.track("rigid bodies", new Map());
    this.#colliders = colliders;
  }

  handleOf(entity: Entity): number | undefined {
    return this.#told.get(entity)?.handle;
  }

  bodyOf(world: World, entity: Entity): RigidBody | undefined {
    const handle = this.handleOf(entity);
    return handle === undefined ? undefined : world.getRigidBody(handle);
  }

  /** Tells Rapier what has changed. */
  write(world: World): void {
    const { space } = this;
    const isNeeded = (actor?: Actor): boolean => Boolean(actor?.body || actor?.parts.some((part) => !part.isTrigger));
    if (this.#removalsSeen !== space.removals) {
      this.#removalsSeen = space.removals;
      for (const [entity, { handle, parts }] of this.#told) {
        if (isNeeded(space.actorOf(entity))) continue;
        this.#colliders.forget(parts);
        world.removeRigidBody(world.getRigidBody(handle));
        this.#told.delete(entity);
      }
    }
    const changed = [...space.awake, ...[...space.edits.keys()].filter(({ isAwake }) => !isAwake)];
    for (const actor of changed.sort((a, b) => a.slot - b.slot)) if (isNeeded(actor)) this.#writeActor(world, actor);
    for (const actor of space.bodies) this.#writeMotion(world, actor);
  }

  /** Moves entities to where Rapier has put their bodies. */
  read(world: World): void {
    const { space } = this;
    const moved: Actor[] = [];
    const nested: Actor[] = [];
    for (const actor of space.bodies) {
      if (actor.entity.parent) nested.push(actor);
      else if (this.#readBody(world, actor)) moved.push(actor);
    }
    space.refresh();
    for (const actor of moved) {
      this.#notePose(actor);
      // Turning as a whole leaves its parts where they were within it.
      this.#fitted[actor.slot].turns = actor.turns;
    }
    for (const actor of nested.sort((a, b) => depthInTree(a.entity) - depthInTree(b.entity))) {
      this.#readBody(world, actor);
      space.refresh();
      this.#notePose(actor);
    }
  }

  /** False if it is at rest. */
  #readBody(world: World, actor: Actor): boolean {
    const told = this.#told.get(actor.entity) as Told;
    const values = actor.body as BodyValues;
    const { velocity, spin } = values;
    const body = world.getRigidBody(told.handle);
    const isNested = actor.entity.parent !== null;
    if (!isNested && velocity.dot(velocity) + spin.dot(spin) === 0 && body.isSleeping()) return false;
    const { x, y, z } = body.translation(point);
    if (!values.lockRotation || isNested) turnTo(actor, body.rotation(rotation));
    this.space.put(actor, point.set(x, y, actor.isFlat ? actor.z : z));
    this.space.commit(actor);
    body.linvel(velocity);
    // Locking z in Rapier switches friction off. Nothing but friction pushes along z, and that is undone here.
    if (actor.isFlat && (velocity.z !== 0 || z !== Math.fround(actor.z))) {
      velocity.z = 0;
      body.setLinvel(velocity, false);
      body.setTranslation(point, false);
    }
    body.angvel(spin);
    spin.scale(1 / RADIANS_PER_DEGREE);
    told.motion = motionOf(values);
    return true;
  }

  #notePose(actor: Actor): void {
    (this.#told.get(actor.entity) as Told).pose = poseOf(actor, axesOf(actor));
  }

  #writeActor(world: World, actor: Actor): void {
    let told = this.#told.get(actor.entity);
    const fitted = this.#fitted[actor.slot];
    if (told && actor.body && fitted?.actor === actor && fitted.turns === actor.turns && isAt(actor, told.pose)) {
      // Only Rapier has moved it.
      if (this.space.edits.has(actor)) this.#fit(world, actor, told);
      return;
    }
    const axes = axesOf(actor);
    const pose = poseOf(actor, axes);
    if (!told) {
      // Where its first move began.
      const { x, y, z } = actor.start;
      const { handle } = world.createRigidBody(
        RigidBodyDesc.fixed().setTranslation(x, y, z).setRotation(rotationOf(axes)),
      );
      told = { handle, parts: new Map(), makeup: [], pose: [x, y, z, ...pose.slice(3)], motion: [] };
      this.#told.set(actor.entity, told);
    }
    const body = world.getRigidBody(told.handle);
    const hasMoved = !matches(pose, told.pose);
    const wasFixed = body.isFixed();
    const isStill = wasFixed && !hasMoved && !actor.character;
    const type = actor.body
      ? RigidBodyType.Dynamic
      : isStill
        ? RigidBodyType.Fixed
        : RigidBodyType.KinematicPositionBased;
    if (type !== body.bodyType()) {
      body.setBodyType(type, true);
      told.motion = [];
    }
    if (hasMoved && (actor.body || actor.hasJumped)) {
      body.setTranslation(actor, true);
      body.setRotation(rotationOf(axes), true);
    } else if (hasMoved) {
      body.setNextKinematicTranslation(actor);
      body.setNextKinematicRotation(rotationOf(axes));
    }
    if (hasMoved) told.pose = pose;

    this.#fit(world, actor, told);
  }

  /** Looks at an actor's parts, or only at the edited ones if it is as it was. */
  #fit(world: World, actor: Actor, told: Told): void {
    const edited = this.space.edits.get(actor)?.indices;
    const makeup = this.#colliders.makeupOf(actor);
    const fitted = this.#fitted[actor.slot];
    const isRemade = !matches(makeup, told.makeup, 1e-5);
    const isKnown = !isRemade && fitted?.actor === actor && fitted.turns === actor.turns;
    if (isKnown && !edited) return;
    while (this.#fitted.length < actor.slot) this.#fitted.push({ actor, turns: -1 });
    this.#fitted[actor.slot] = { actor, turns: actor.turns };
    if (isRemade) told.makeup = makeup;
    const body = world.getRigidBody(told.handle);
    const only = isKnown ? edited : undefined;
    if (this.#colliders.write(world, body, actor, told.parts, isRemade, only)) told.motion = [];
  }

  #writeMotion(world: World, actor: Actor): void {
    const [told, values] = [this.#told.get(actor.entity) as Told, actor.body as BodyValues];
    if (matches(motionOf(values), told.motion, 0)) return;
    this.#fit(world, actor, told);
    const { velocity, spin } = values;
    if (actor.isFlat) velocity.z = spin.x = spin.y = 0;
    if (values.lockRotation) spin.set(0, 0, 0);
    const body = world.getRigidBody(told.handle);
    body.setLinvel(velocity, true);
    body.setAngvel(spin.clone().scale(RADIANS_PER_DEGREE), true);
    body.setGravityScale(values.gravityScale, true);
    body.setLinearDamping(values.drag);
    body.setAngularDamping(values.spinDrag);
    told.motion = motionOf(values);
  }
}
