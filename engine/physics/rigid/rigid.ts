// The rigid back end: Rapier moves the bodies. Triggers, events, queries and characters stay ours, so that they behave
// as they do in arcade. Only a build whose project asks for it imports this file.

import { EventQueue, init, type PhysicsHooks, SolverFlags, World } from "@dimforge/rapier3d-deterministic-compat";
import type { Entity } from "../../core/entity.ts";
import type { Feature } from "../../core/game.ts";
import type { Loader } from "../../core/resources.ts";
import { Vec3, type XYZ } from "../../core/vector.ts";
import type { Part } from "../actor.ts";
import type { Backend } from "../arcade.ts";
import { Physics } from "../components.ts";
import type { Mover } from "../mover.ts";
import { Bodies } from "./bodies.ts";
import { Colliders } from "./colliders.ts";
import { catchFastBodies } from "./fast-bodies.ts";
import { Joints } from "./joints.ts";
import { CollisionMeshes } from "./meshes.ts";
import { ORIGIN, RapierGeometry } from "./shapes.ts";

const RAPIER = "builtin/rapier";
/** Rapier's sweeps are less exact than upright ones. */
const SKIN = 0.005;
/** How deep a body may sink into a one-way shape, besides its last move, and still count as having landed. */
const SINKING = 0.03;

let loading: Promise<void> | undefined;

export function loadRapier(): Promise<void> {
  // A second `init` would replace the memory under games that are running.
  loading ??= init();
  return loading;
}

const rapierLoader: Loader<boolean> = {
  kinds: ["other"],
  holdsClock: true,
  load: () => loadRapier().then(() => true),
};

class Rigid implements Backend {
  readonly geometry: RapierGeometry;
  readonly #bodies: Bodies;
  readonly #colliders: Colliders;
  readonly #joints: Joints;
  readonly #twists: { entity: Entity; impulse: XYZ; point: XYZ }[];
  #world: World | undefined;
  /** Rapier calls hooks only when it is given a queue. */
  #queue: EventQueue | undefined;

  constructor(private readonly mover: Mover) {
    const { space } = mover;
    const { state, disposed } = space.game;
    const meshes = new CollisionMeshes(space);
    this.geometry = new RapierGeometry(meshes);
    this.#colliders = new Colliders(space, this.geometry, meshes);
    this.#bodies = new Bodies(space, this.#colliders);
    this.#joints = new Joints(space, this.#bodies);
    this.#twists = state.track("impulses", []);
    state.trackCustom<Uint8Array | undefined>("rapier", {
      save: () => this.#world?.takeSnapshot(),
      load: (saved) => {
        this.#world?.free();
        this.#world = saved && World.restoreSnapshot(saved);
      },
      // All that it moves is in transforms and components.
      hash() {},
    });
    disposed.on(() => {
      this.#world?.free();
      this.#queue?.free();
      this.#world = this.#queue = undefined;
    });
  }

  twist(entity: Entity, impulse: XYZ, point: XYZ): void {
    this.#twists.push({ entity, impulse, point });
  }

  step(dt: number, { x, y, z }: XYZ): void {
    this.#world ??= new World(ORIGIN);
    this.#queue ??= new EventQueue(true);
    const world = this.#world;
    const gravity = new Vec3(Math.fround(x), Math.fround(y), Math.fround(z));
    if (gravity.distanceTo(world.gravity) > 0) world.forEachRigidBody((body) => body.wakeUp());
    world.gravity = gravity;
    world.timestep = dt;
    this.#bodies.write(world);
    this.#joints.write(world);
    for (const { entity, impulse, point } of this.#twists.splice(0)) {
      const body = this.#bodies.bodyOf(world, entity);
      body?.applyTorqueImpulse(new Vec3().copy(point).subtract(body.worldCom()).cross(impulse), true);
    }
    catchFastBodies(world, this.#bodies, this.mover, dt);
    const hooks: PhysicsHooks = {
      filterContactPair: (a, b) => {
        const { parts } = this.#colliders;
        return this.#blocks(parts.get(a) as Part, parts.get(b) as Part, dt) ? SolverFlags.COMPUTE_IMPULSE : null;
      },
      filterIntersectionPair: () => false,
    };
    world.step(this.#queue, hooks);
    this.#bodies.read(world);
  }

  #blocks(a: Part, b: Part, dt: number): boolean {
    if (!a.meets(b) || a.actor.isCarriedBy(b.actor) || b.actor.isCarriedBy(a.actor)) return false;
    if (!a.shape.oneWay && !b.shape.oneWay) return true;
    const [rider, platform] = b.shape.oneWay ? [a, b] : [b, a];
    const normal = new Vec3(0, 1, 0);
    const gap = this.geometry.gap(rider, platform, rider.from(platform, new Vec3()), normal);
    const rising = rider.actor.body?.velocity.y ?? 0;
    const sinking = SINKING + Math.max(0, -rising * dt) + Math.abs(platform.actor.dy);
    const isAbove = rider.actor.y + rider.oy - rider.ey + sinking > platform.actor.y + platform.oy + platform.ey;
    return isAbove || (normal.y > 0.5 && gap > -sinking && gap < Infinity);
  }
}

/** Makes Rapier the game's back end. No tick runs until it has loaded. */
export const RigidPhysics: Feature = (game) => {
  const physics = game.use(Physics);
  const rigid = new Rigid(physics.mover);
  physics.backend = rigid;
  game.resources.catalog.update([{ id: RAPIER, path: RAPIER, kind: "other" }]);
  game.resources.acquire(RAPIER, rapierLoader).changed.on(() => {
    Object.assign(physics.mover, { geometry: rigid.geometry, skin: SKIN });
  });
};
