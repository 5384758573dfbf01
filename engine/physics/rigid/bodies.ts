// Makes Rapier's bodies and colliders follow the actors. Every call compares with what Rapier was last told, which is
// state, so looking at an unchanged actor does nothing and a restored game tells Rapier just what the first run did.

import {
  ActiveHooks,
  CoefficientCombineRule,
  ColliderDesc,
  type RigidBody,
  RigidBodyDesc,
  RigidBodyType,
  type World,
} from "@dimforge/rapier3d-deterministic-compat";
import type { Entity } from "../../core/entity.ts";
import { type Matrix, multiply, transformPoint } from "../../core/matrix.ts";
import { RADIANS_PER_DEGREE } from "../../core/trig.ts";
import type { Actor, Part } from "../actor.ts";
import type { BodyValues } from "../fields.ts";
import type { Space } from "../space.ts";
import { type CollisionMeshes, usesMesh } from "./meshes.ts";
import { axesOf, transposed, turnTo } from "./pose.ts";
import { type RapierGeometry, rotationOf, slabDepth } from "./shapes.ts";

export type Signature = readonly (number | string | boolean | undefined)[];

/** What Rapier knows of an entity. */
interface Told {
  handle: number;
  /** Each with the index of its part. */
  colliders: [handle: number, index: number][];
  shapes: Signature;
  pose: Signature;
  motion: Signature;
}

// A 2D shape is two colliders. Other 2D shapes meet a slab at z = 0, which is quick and precise. 3D ones meet a prism.
const [SLAB, PRISM, SOLID] = [1, 2, 4];
const GROUPS = { slab: (SLAB << 16) | SLAB, prism: (PRISM << 16) | SOLID, solid: (SOLID << 16) | SOLID | PRISM };
const PRISM_DEPTH = 500;
/** Keeps a body with no solid shape from having no mass at all. */
const LEAST_MASS = 1e-6;

export function matches(a: Signature, b: Signature, tolerance: number = 1e-7): boolean {
  return (
    a.length === b.length && a.every((item, at) => item === b[at] || Math.abs(Number(item) - Number(b[at])) < tolerance)
  );
}

function poseOf(actor: Actor, axes: Matrix): Signature {
  return [actor.x, actor.y, actor.z, axes[0], axes[1], axes[2], axes[3], axes[4], axes[5]];
}

function motionOf({ velocity: v, spin, gravityScale, drag, spinDrag }: BodyValues): Signature {
  return [v.x, v.y, v.z, spin.x, spin.y, spin.z, gravityScale, drag, spinDrag];
}

function depthInTree(entity: Entity | null): number {
  let depth = 0;
  for (let above = entity; above; above = above.parent) depth++;
  return depth;
}

/** Where a part is within its body. */
function placeOf(part: Part, toBody: Matrix, isSlab: boolean): Matrix {
  const place = multiply(toBody, part.axes);
  place.set(transformPoint(toBody, { x: part.ox, y: part.oy, z: isSlab ? -part.actor.z : part.oz }).toJSON(), 9);
  return place;
}

export class Bodies {
  /** By collider handle. */
  readonly parts = new Map<number, Part>();
  readonly #told: Map<Entity, Told>;
  #removalsSeen = 0;

  constructor(
    private readonly space: Space,
    private readonly geometry: RapierGeometry,
    private readonly meshes: CollisionMeshes,
  ) {
    this.#told = space.game.state.track("rigid bodies", new Map());
    space.game.restored.on(() => this.parts.clear());
  }

  handleOf(entity: Entity): number | undefined {
    return this.#told.get(entity)?.handle;
  }

  bodyOf(world: World, entity: Entity): RigidBody | undefined {
    const handle = this.handleOf(entity);
    return handle === undefined ? undefined : world.getRigidBody(handle);
  }

  /** The actors that have a body. */
  free(): Actor[] {
    const { space } = this;
    return [...space.stores.bodies.rows.keys()]
      .flatMap((entity) => space.actorOf(entity) ?? [])
      .filter(({ body }) => body);
  }

  /** Tells Rapier what has changed. */
  write(world: World): void {
    const { space } = this;
    const isNeeded = (actor?: Actor): boolean => Boolean(actor?.body || actor?.parts.some((part) => !part.isTrigger));
    if (this.#removalsSeen !== space.removals) {
      this.#removalsSeen = space.removals;
      for (const [entity, { handle, colliders }] of this.#told) {
        if (isNeeded(space.actorOf(entity))) continue;
        for (const [collider] of colliders) this.parts.delete(collider);
        world.removeRigidBody(world.getRigidBody(handle));
        this.#told.delete(entity);
      }
    }
    for (const actor of space.awake) if (isNeeded(actor)) this.#writeActor(world, actor);
    for (const actor of this.free()) this.#writeMotion(world, actor);
  }

  /** Moves entities to where Rapier has put their bodies. */
  read(world: World): void {
    const moved = this.free().map((actor) => ({ actor, depth: depthInTree(actor.entity) }));
    for (const { actor, depth } of moved.sort((a, b) => a.depth - b.depth)) {
      const [told, values] = [this.#told.get(actor.entity) as Told, actor.body as BodyValues];
      const body = world.getRigidBody(told.handle);
      if (depth === 1 && body.isSleeping() && values.velocity.length() + values.spin.length() === 0) continue;
      if (depth > 1) this.space.refresh();
      const { x, y, z } = body.translation();
      if (!values.lockRotation || depth > 1) turnTo(actor, body.rotation());
      this.space.put(actor, { x, y, z: actor.isFlat ? actor.z : z });
      this.space.commit(actor);
      this.space.refresh();
      values.velocity.copy(body.linvel());
      // Locking z in Rapier switches friction off. Nothing but friction pushes along z, and that is undone here.
      if (actor.isFlat && (values.velocity.z !== 0 || z !== Math.fround(actor.z))) {
        values.velocity.z = 0;
        body.setLinvel(values.velocity, false);
        body.setTranslation({ x, y, z: actor.z }, false);
      }
      values.spin.copy(body.angvel()).scale(1 / RADIANS_PER_DEGREE);
      told.pose = poseOf(actor, axesOf(actor));
      told.motion = motionOf(values);
    }
  }

  #writeActor(world: World, actor: Actor): void {
    const axes = axesOf(actor);
    const pose = poseOf(actor, axes);
    let told = this.#told.get(actor.entity);
    if (!told) {
      // Where its first move began.
      const { x, y, z } = actor.start;
      const { handle } = world.createRigidBody(
        RigidBodyDesc.fixed().setTranslation(x, y, z).setRotation(rotationOf(axes)),
      );
      told = { handle, colliders: [], shapes: [], pose: [x, y, z, ...pose.slice(3)], motion: [] };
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

    const toBody = transposed(axes);
    const isFiltered = !actor.isFree && this.#isOnBody(actor.entity);
    const shapes = this.#signatureOf(actor, toBody, isFiltered);
    if (!matches(shapes, told.shapes, 1e-5)) {
      told.shapes = shapes;
      this.#writeColliders(world, actor, told, toBody, isFiltered);
    }
    for (const [handle, index] of told.colliders) this.parts.set(handle, actor.parts[index]);
  }

  #isOnBody(entity: Entity): boolean {
    for (let above = entity.parent; above; above = above.parent)
      if (this.space.stores.bodies.rows.has(above)) return true;
    return false;
  }

  #signatureOf({ parts, surface, body }: Actor, toBody: Matrix, isFiltered: boolean): Signature {
    const signature = [surface.friction, surface.bounce, body?.mass, body?.lockRotation, isFiltered] as Signature[0][];
    for (const part of parts) {
      const { shape, half, scale } = part;
      signature.push(shape.type, part.isFlat, part.isTrigger, shape.oneWay, part.mask === -1, half.x, half.y, half.z);
      signature.push(scale.x, scale.y, scale.z, ...placeOf(part, toBody, part.isFlat));
      if (usesMesh(shape)) signature.push(`mesh ${this.meshes.find(shape.mesh)?.version}`);
      if (shape.type === "polygon") signature.push(JSON.stringify(shape.points));
    }
    return signature;
  }

  #writeColliders(world: World, actor: Actor, told: Told, toBody: Matrix, isFiltered: boolean): void {
    const body = world.getRigidBody(told.handle);
    for (const [handle] of told.colliders.splice(0)) {
      world.removeCollider(world.getCollider(handle), true);
      this.parts.delete(handle);
    }
    const sizeOf = ({ half, scale, isFlat, isTrigger }: Part): number =>
      isTrigger ? 0 : Math.abs(half.x * scale.x * half.y * scale.y * (isFlat ? 1 : half.z * scale.z)) + LEAST_MASS;
    const totalSize = actor.parts.reduce((sum, part) => sum + sizeOf(part), 0);
    const mass = Math.max(LEAST_MASS, actor.body?.mass ?? 1);
    for (const [index, part] of actor.parts.entries()) {
      if (part.isTrigger) continue;
      for (const kind of part.isFlat ? (["slab", "prism"] as const) : (["solid"] as const)) {
        const shape = this.geometry.build(part, kind === "prism" ? PRISM_DEPTH : slabDepth(part), kind === "prism");
        if (!shape) continue;
        const place = placeOf(part, toBody, kind === "slab");
        const asksFirst = isFiltered || part.mask !== -1 || part.shape.oneWay;
        const desc = new ColliderDesc(shape)
          .setTranslation(place[9], place[10], place[11])
          .setRotation(rotationOf(place))
          .setMass(kind === "prism" || !actor.body ? 0 : (mass * sizeOf(part)) / totalSize)
          .setFriction(actor.surface.friction)
          .setFrictionCombineRule(CoefficientCombineRule.Min)
          .setRestitution(actor.surface.bounce)
          .setRestitutionCombineRule(CoefficientCombineRule.Max)
          .setCollisionGroups(GROUPS[kind])
          .setActiveHooks(asksFirst ? ActiveHooks.FILTER_CONTACT_PAIRS : ActiveHooks.NONE);
        told.colliders.push([world.createCollider(desc, body).handle, index]);
      }
    }
    if (!actor.body) return;
    const [turns, isDeep] = [!actor.body.lockRotation, !actor.isFlat];
    body.setAdditionalMass(told.colliders.length > 0 ? 0 : mass, true);
    body.setEnabledRotations(turns && isDeep, turns && isDeep, turns, true);
    body.recomputeMassPropertiesFromColliders();
    told.motion = [];
  }

  #writeMotion(world: World, actor: Actor): void {
    const [told, values] = [this.#told.get(actor.entity) as Told, actor.body as BodyValues];
    if (matches(motionOf(values), told.motion, 0)) return;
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
