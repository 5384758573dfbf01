// The default back end. Bodies move one after another, each as far as is free, so none can pass through anything.

import type { Entity } from "../core/entity.ts";
import { Vec3, type XYZ } from "../core/vector.ts";
import type { Actor } from "./actor.ts";
import type { BodyValues } from "./fields.ts";
import type { Hit, Mover } from "./mover.ts";
import { Sleep } from "./sleep.ts";

/** Moves the entities that have a body. */
export interface Backend {
  step(dt: number, gravity: XYZ): void;
  /** The turn that an impulse at a point in the world gives. */
  twist?(entity: Entity, impulse: XYZ, point: XYZ): void;
}

/** How many bodies in a row may each let the one ahead go first. */
const MAX_QUEUE = 200;
/** A body that lands more slowly than it would after falling for this many ticks does not bounce. */
const SETTLING_TICKS = 3;

export class Arcade implements Backend {
  /** The bodies that have had their turn in this step, each with the normals of what it could not shift. */
  readonly #moved = new Map<Actor, Vec3[]>();
  /** The bodies that gravity has pulled in this step. */
  readonly #stirred = new Set<Actor>();
  readonly #sleep: Sleep;

  constructor(private readonly mover: Mover) {
    this.#sleep = new Sleep(mover.space);
  }

  step(dt: number, gravity: XYZ): void {
    const { space } = this.mover;
    for (const actor of this.#sleep.sift(space.bodies, gravity)) this.#stir(actor, dt, gravity);
    for (const actor of this.#stirred) if (!this.#moved.has(actor)) this.#move(actor, dt, gravity, 0);
    for (const actor of this.#stirred) space.commit(actor);
    this.#stirred.clear();
    this.#moved.clear();
  }

  #stir(actor: Actor, dt: number, gravity: XYZ): void {
    const { velocity, gravityScale, drag } = actor.body as BodyValues;
    this.#stirred.add(actor);
    velocity.add(gravity, dt * gravityScale).scale(1 / (1 + dt * drag));
    if (actor.isFlat) velocity.z = 0;
  }

  #move(actor: Actor, dt: number, gravity: XYZ, queued: number): void {
    const { velocity } = actor.body as BodyValues;
    this.#moved.set(actor, []);
    this.mover.free(actor);
    this.mover.slide(
      actor,
      velocity.clone().scale(dt),
      (hit, rest, share) => {
        this.#collide(hit, dt, gravity);
        rest.copy(velocity).scale(dt * share);
      },
      ({ other: { actor: other }, normal }) => {
        // A sleeper that is run into takes part in this step after all.
        if (other.body && !this.#stirred.has(other)) this.#stir(other, dt, gravity);
        const isLeaving = other.body !== undefined && other.body.velocity.dot(normal) < 0;
        if (!isLeaving || this.#moved.has(other) || queued === MAX_QUEUE) return false;
        this.#move(other, dt, gravity, queued + 1);
        return true;
      },
    );
  }

  #collide({ own: { actor }, other: { actor: other }, normal }: Hit, dt: number, gravity: XYZ): void {
    const { velocity, mass, gravityScale } = actor.body as BodyValues;
    const isBraced = this.#moved.get(other)?.some((support) => support.dot(normal) > 0.7);
    const yields = other.body && !isBraced ? mass / (mass + other.body.mass) || 0 : 0;
    if (yields === 0) this.#moved.get(actor)?.push(normal.clone());

    const sliding = velocity
      .clone()
      .subtract(other.body?.velocity ?? new Vec3(other.dx, other.dy, other.dz).scale(1 / dt));
    const closing = -sliding.dot(normal);
    if (closing <= 0) return;
    const settles = closing < -normal.dot(gravity) * gravityScale * dt * SETTLING_TICKS;
    const push = closing * (1 + (settles ? 0 : Math.max(actor.surface.bounce, other.surface.bounce)));
    const grip = push * Math.min(actor.surface.friction, other.surface.friction);
    sliding.add(normal, closing);
    const change = sliding.scale(-Math.min(1, grip / (sliding.length() || 1))).add(normal, push);
    velocity.add(change, 1 - yields);
    other.body?.velocity.add(change, -yields);
  }
}
