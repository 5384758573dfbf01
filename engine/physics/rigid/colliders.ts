// Makes a Rapier body's colliders follow its actor's parts.

import {
  ActiveHooks,
  CoefficientCombineRule,
  ColliderDesc,
  type RigidBody,
  type World,
} from "@dimforge/rapier3d-deterministic-compat";
import { type Matrix, multiply, transformPoint } from "../../core/matrix.ts";
import type { Actor, Part } from "../actor.ts";
import type { Space } from "../space.ts";
import { type CollisionMeshes, usesMesh } from "./meshes.ts";
import { axesOf, transposed } from "./pose.ts";
import { type RapierGeometry, rotationOf, slabDepth } from "./shapes.ts";
import { matches, type Signature } from "./signature.ts";

/** What Rapier knows of an actor's solid parts, by their index. */
export type ToldParts = Map<number, { signature: Signature; handles: number[] }>;

// A 2D shape is two colliders. Other 2D shapes meet a slab at z = 0, which is quick and precise. 3D ones meet a prism.
const [SLAB, PRISM, SOLID] = [1, 2, 4];
const GROUPS = { slab: (SLAB << 16) | SLAB, prism: (PRISM << 16) | SOLID, solid: (SOLID << 16) | SOLID | PRISM };
const PRISM_DEPTH = 500;
/** Keeps a body with no solid shape from having no mass at all. */
const LEAST_MASS = 1e-6;

/** Where a part is within its body. */
function placeOf(part: Part, toBody: Matrix, isSlab: boolean): Matrix {
  const place = multiply(toBody, part.axes);
  place.set(transformPoint(toBody, { x: part.ox, y: part.oy, z: isSlab ? -part.actor.z : part.oz }).toJSON(), 9);
  return place;
}

function sizeOf({ half, scale, isFlat, isTrigger }: Part): number {
  return isTrigger ? 0 : Math.abs(half.x * scale.x * half.y * scale.y * (isFlat ? 1 : half.z * scale.z)) + LEAST_MASS;
}

export class Colliders {
  /** By collider handle. */
  readonly parts = new Map<number, Part>();

  constructor(
    private readonly space: Space,
    private readonly geometry: RapierGeometry,
    private readonly meshes: CollisionMeshes,
  ) {
    space.game.restored.on(() => this.parts.clear());
  }

  /** What goes into all of an actor's colliders. */
  makeupOf(actor: Actor): Signature {
    const { surface, body } = actor;
    const depth = actor.isFlat ? actor.z : 0;
    return [surface.friction, surface.bounce, body?.mass, body?.lockRotation, this.#ridesOnBody(actor), depth];
  }

  forget(told: ToldParts): void {
    for (const { handles } of told.values()) for (const handle of handles) this.parts.delete(handle);
  }

  /** Remakes what differs, among the indices `only` if given, or all if `isRemade`. Returns whether any did. */
  write(world: World, body: RigidBody, actor: Actor, told: ToldParts, isRemade: boolean, only?: Set<number>): boolean {
    const toBody = transposed(axesOf(actor));
    const all = (): Set<number> => new Set([...told.keys(), ...actor.parts.map(({ index }) => index)]);
    const differing = [...(only ?? all())].filter((index) => {
      const [part, old] = [actor.partAt(index), told.get(index)];
      if (!part || part.isTrigger) return old !== undefined;
      for (const handle of old?.handles ?? []) this.parts.set(handle, part);
      return isRemade || !old || !matches(this.#signatureOf(part, toBody), old.signature, 1e-5);
    });
    if (differing.length === 0 && !isRemade) return false;

    // A body's mass is shared among its parts, so one that changes concerns them all.
    const indices = (actor.body ? [...all()] : differing).sort((a, b) => a - b);
    for (const index of indices) {
      for (const handle of told.get(index)?.handles ?? []) {
        world.removeCollider(world.getCollider(handle), true);
        this.parts.delete(handle);
      }
      told.delete(index);
    }
    const mass = Math.max(LEAST_MASS, actor.body?.mass ?? 0);
    const totalSize = actor.body ? actor.parts.reduce((sum, part) => sum + sizeOf(part), 0) : Infinity;
    for (const part of indices.flatMap((index) => actor.partAt(index) ?? [])) {
      if (part.isTrigger) continue;
      const descs = this.#describe(part, toBody, (mass * sizeOf(part)) / totalSize);
      const handles = descs.map((desc) => world.createCollider(desc, body).handle);
      for (const handle of handles) this.parts.set(handle, part);
      told.set(part.index, { signature: this.#signatureOf(part, toBody), handles });
    }
    if (actor.body) {
      const [turns, isDeep] = [!actor.body.lockRotation, !actor.isFlat];
      body.setAdditionalMass(body.numColliders() > 0 ? 0 : mass, true);
      body.setEnabledRotations(turns && isDeep, turns && isDeep, turns, true);
      body.recomputeMassPropertiesFromColliders();
    }
    return true;
  }

  #ridesOnBody({ isFree, entity }: Actor): boolean {
    for (let above = entity.parent; above && !isFree; above = above.parent)
      if (this.space.stores.bodies.rows.has(above)) return true;
    return false;
  }

  #signatureOf(part: Part, toBody: Matrix): Signature {
    const { shape, half, scale } = part;
    const signature: Signature[number][] = [
      shape.type,
      part.isFlat,
      shape.oneWay,
      part.mask === -1,
      half.x,
      half.y,
      half.z,
    ];
    signature.push(scale.x, scale.y, scale.z, ...placeOf(part, toBody, part.isFlat));
    if (usesMesh(shape)) signature.push(`mesh ${this.meshes.find(shape.mesh)?.version}`);
    if (shape.type === "polygon") signature.push(JSON.stringify(shape.points));
    return signature;
  }

  #describe(part: Part, toBody: Matrix, mass: number): ColliderDesc[] {
    const { actor } = part;
    const asksFirst = this.#ridesOnBody(actor) || part.mask !== -1 || part.shape.oneWay;
    return (part.isFlat ? (["slab", "prism"] as const) : (["solid"] as const)).flatMap((kind) => {
      const shape = this.geometry.build(part, kind === "prism" ? PRISM_DEPTH : slabDepth(part), kind === "prism");
      if (!shape) return [];
      const place = placeOf(part, toBody, kind === "slab");
      return new ColliderDesc(shape)
        .setTranslation(place[9], place[10], place[11])
        .setRotation(rotationOf(place))
        .setMass(kind === "prism" ? 0 : mass)
        .setFriction(actor.surface.friction)
        .setFrictionCombineRule(CoefficientCombineRule.Min)
        .setRestitution(actor.surface.bounce)
        .setRestitutionCombineRule(CoefficientCombineRule.Max)
        .setCollisionGroups(GROUPS[kind])
        .setActiveHooks(asksFirst ? ActiveHooks.FILTER_CONTACT_PAIRS : ActiveHooks.NONE);
    });
  }
}
