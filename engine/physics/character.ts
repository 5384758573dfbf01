// Walking: the same on both back ends, since it needs only sweeps.

import type { Entity } from "../core/entity.ts";
import { cos, RADIANS_PER_DEGREE } from "../core/trig.ts";
import { Vec3, type XYZ } from "../core/vector.ts";
import type { Actor } from "./actor.ts";
import type { CharacterValues } from "./fields.ts";
import type { Form } from "./form.ts";
import type { Hit, Mover } from "./mover.ts";

/** How far past an edge it feels for the surface that the edge belongs to. */
const FEELER = 0.03;

/** How far above its lowest point a rounded shape is touched. */
function heightOfTouch({ own, normal }: Hit): number {
  return own.radius * (1 - normal.y);
}

function stopAgainst(vector: Vec3, normal: Vec3): void {
  vector.add(normal, Math.max(0, -vector.dot(normal)));
}

/** One tick of one character. */
export class Walk {
  readonly #values: CharacterValues;
  /** The least upward part of a normal that it can stand on. */
  readonly #minUp: number;

  constructor(
    private readonly mover: Mover,
    private readonly actor: Actor,
    private readonly point: Form,
  ) {
    this.#values = actor.character as CharacterValues;
    this.#minUp = Math.max(0.05, cos(this.#values.maxSlope * RADIANS_PER_DEGREE) - 1e-4);
  }

  run(dt: number, gravity: XYZ): void {
    const { mover, actor } = this;
    const values = this.#values;
    const { velocity } = values;
    velocity.add(gravity, dt * values.gravityScale);
    const isWalking = values.grounded && velocity.y <= 0;
    const move = new Vec3(velocity.x, isWalking ? 0 : velocity.y, velocity.z).scale(dt);
    const stride = move.length();
    move.add(this.#carry());
    this.#standOn(null);
    mover.free(actor);
    mover.slide(actor, move, (hit, rest, share) => this.#meet(hit, rest, share, isWalking));
    if (isWalking) this.#keepToGround(stride);
    mover.space.commit(actor);
    if (values.ground) values.foothold.copy(values.ground.transform.toLocal(actor));
  }

  /** How far the ground has moved and turned under it. */
  #carry(): Vec3 {
    const { ground, foothold } = this.#values;
    const under = ground && this.mover.space.actorOf(ground);
    if (!under || under.hasJumped || this.actor.hasJumped) return new Vec3();
    const carry = ground.transform.toWorld(foothold).subtract(this.actor);
    return carry.length() > 1e-9 ? carry : new Vec3();
  }

  #standOn(ground: Entity | null, normal: XYZ = { x: 0, y: 1, z: 0 }): void {
    Object.assign(this.#values, { ground, grounded: ground !== null }).groundNormal.copy(normal);
    if (ground) this.#values.velocity.y = 0;
  }

  #meet(hit: Hit, rest: Vec3, share: number, isWalking: boolean): void {
    const { normal } = hit;
    const { velocity, mass } = this.#values;
    const other = hit.other.actor;
    const footing = velocity.y <= 0 && this.#footingAt(hit);
    if (normal.y >= this.#minUp) {
      // Keeps the level part of the move, so that it neither slows uphill nor slips downhill.
      const across = (rest.x - other.dx * share) * normal.x + (rest.z - other.dz * share) * normal.z;
      rest.y = Math.max(rest.y, other.dy * share - across / normal.y);
      if (footing) this.#standOn(other.entity, footing);
      return;
    }
    if (footing && !isWalking) {
      this.#standOn(other.entity, footing);
      rest.y = 0;
      return;
    }
    if (isWalking && this.#stepUp(rest)) {
      rest.set(0, 0, 0);
      return;
    }
    const wall = new Vec3(normal.x, 0, normal.z).normalize();
    if (other.body) {
      const closing = other.body.velocity.dot(wall) - velocity.dot(wall);
      other.body.velocity.add(wall, (-Math.max(0, closing) * mass) / (mass + other.body.mass));
    }
    // A steep slope is a wall first, or pressing against it would climb it.
    for (const surface of normal.y > 0 ? [wall, normal] : [normal]) {
      stopAgainst(rest, surface);
      stopAgainst(velocity, surface);
    }
  }

  /** The normal of the ground, if it can stand there. A rounded shape meets the edge of level ground at a steep angle. */
  #footingAt(hit: Hit): Vec3 | undefined {
    const { own, other, normal } = hit;
    if (normal.y >= this.#minUp) return normal;
    if (own.radius === 0 || normal.y <= 0 || heightOfTouch(hit) > this.#values.stepHeight + FEELER) return undefined;
    const from = own.from(other, new Vec3()).add(normal, -own.radius);
    from.add(new Vec3(normal.x, 0, normal.z).normalize(), -FEELER).y += FEELER * 2 - own.hy;
    const surface = new Vec3();
    const isFree = this.mover.geometry.gap(this.point, other, from, surface) > 0;
    const time = this.mover.geometry.cast(this.point, other, from, { x: 0, y: -FEELER * 4, z: 0 }, surface);
    return isFree && time <= 1 && surface.y >= this.#minUp ? surface : undefined;
  }

  /** Tries up, forward and down again. */
  #stepUp({ x, z }: Vec3): boolean {
    const { mover, actor } = this;
    const reach = this.#values.stepHeight + mover.skin * 2;
    const start = new Vec3().copy(actor);
    const under = mover.sweep(actor, { x: 0, y: -FEELER, z: 0 });
    const level = start.y + (under && this.#footingAt(under) ? heightOfTouch(under) : 0);
    mover.advance(actor, { x: 0, y: reach, z: 0 });
    // It stands a skin away from the step, and must get further than that to land on it.
    const forward = new Vec3(x, 0, z);
    mover.advance(actor, forward.add(forward.clone().normalize(), mover.skin * 2));
    const landing = mover.advance(actor, { x: 0, y: start.y - actor.y, z: 0 });
    const hasRisen = landing && actor.y > start.y + mover.skin / 2;
    if (hasRisen && actor.y + heightOfTouch(landing) - level <= reach && this.#footingAt(landing)) return true;
    mover.space.put(actor, start);
    return false;
  }

  /** Follows the ground down slopes and steps, or finds that it has ended. */
  #keepToGround(stride: number): void {
    const { mover, actor } = this;
    const steepest = Math.sqrt(1 - this.#minUp * this.#minUp) / this.#minUp;
    const drop = { x: 0, y: -(this.#values.stepHeight + stride * steepest + mover.skin * 4), z: 0 };
    const hit = mover.sweep(actor, drop);
    if (!hit) {
      this.#standOn(null);
      return;
    }
    const start = actor.y;
    mover.space.shift(actor, drop, hit.time);
    const footing = this.#footingAt(hit);
    if (footing) {
      this.#standOn(hit.other.actor.entity, footing);
      mover.report(hit, 1);
    }
    mover.space.shift(actor, { x: 0, y: footing ? mover.skin / Math.max(0.5, hit.normal.y) : start - actor.y, z: 0 });
  }
}
