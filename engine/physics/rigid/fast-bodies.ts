// Rapier lets a fast body pass through moving colliders, and its soft contacts give way to one even at a thin wall. So
// before each step, a body that would go deeper into something than it is thick is put where they meet, and stopped.

import type { RigidBody, World } from "@dimforge/rapier3d-deterministic-compat";
import { Vec3, type XYZ } from "../../core/vector.ts";
import type { Actor, Part } from "../actor.ts";
import type { Hit, Mover } from "../mover.ts";
import { sweptBox } from "../space.ts";
import type { Bodies } from "./bodies.ts";

/** Half the thickness of its thinnest solid part. */
function thicknessOf({ parts }: Actor): number {
  return parts.reduce(
    (least, { isTrigger, hx, hy, hz, radius }) => (isTrigger ? least : Math.min(least, Math.min(hx, hy, hz) + radius)),
    Infinity,
  );
}

function moveOf({ dx, dy, dz }: Actor): Vec3 {
  return new Vec3(dx, dy, dz);
}

/** The speed that a point gains along `way` from one unit of impulse there. */
function give(body: RigidBody, point: XYZ, way: Vec3): number {
  const { x, y, z } = new Vec3().copy(point).subtract(body.worldCom()).cross(way);
  const { m11, m12, m13, m22, m23, m33 } = body.effectiveWorldInvInertia();
  return body.invMass() + m11 * x * x + m22 * y * y + m33 * z * z + 2 * (m12 * x * y + m13 * x * z + m23 * y * z);
}

/** Roughly where two parts touch: on the smaller one. `centreOf` gives where a part is by then. */
function pointOf({ own, other, normal }: Hit, centreOf: (part: Part) => Vec3): Vec3 {
  const isSmaller = own.ex + own.ey <= other.ex + other.ey;
  return isSmaller ? centreOf(own).add(normal, -own.radius) : centreOf(other).add(normal, other.radius);
}

function collide(hit: Hit, own: RigidBody, other: RigidBody, dt: number): void {
  const [a, b] = [hit.own.actor, hit.other.actor];
  const point = pointOf(hit, ({ actor, ox, oy, oz }) =>
    new Vec3(ox, oy, oz).add((actor === a ? own : other).translation()),
  );
  const slip = (): Vec3 =>
    new Vec3()
      .copy(own.velocityAtPoint(point))
      .subtract(b.body ? other.velocityAtPoint(point) : moveOf(b).scale(1 / dt));
  const push = (way: Vec3, speed: number, limit: number): number => {
    const size = Math.min(limit, speed / (give(own, point, way) + (b.body ? give(other, point, way) : 0)));
    own.applyImpulseAtPoint(way.clone().scale(size), point, true);
    if (b.body) other.applyImpulseAtPoint(way.clone().scale(-size), point, true);
    return size;
  };
  const closing = -slip().dot(hit.normal);
  if (closing <= 0) return;
  const pressure = push(hit.normal, closing * (1 + Math.max(a.surface.bounce, b.surface.bounce)), Infinity);
  const sliding = slip();
  const speed = sliding.add(hit.normal, -sliding.dot(hit.normal)).length();
  if (speed > 0) push(sliding.scale(-1 / speed), speed, pressure * Math.min(a.surface.friction, b.surface.friction));
}

export function catchFastBodies(world: World, bodies: Bodies, mover: Mover, dt: number): void {
  const { space } = mover;
  const moves = new Map<Actor, Vec3>();
  const plan = (actor: Actor): unknown => actor.body && moves.set(actor, actor.body.velocity.clone().scale(dt));
  for (const actor of space.bodies)
    if (actor.body && actor.body.velocity.length() * dt > thicknessOf(actor) / 2) plan(actor);
  for (const actor of space.awake) {
    const { dx, dy, dz } = actor;
    if (actor.isFree || Math.abs(dx) + Math.abs(dy) + Math.abs(dz) <= thicknessOf(actor) / 2) continue;
    for (const part of actor.parts) space.tree.search(sweptBox(part, actor, -dx, -dy, -dz), (met) => plan(met.actor));
  }

  // Each is shown at the end of its move, so that the others are swept against that move.
  const fast = [...moves].sort(([a], [b]) => a.slot - b.slot);
  const place = (actor: Actor, move: Vec3, share: number): void => space.put(actor, actor.start.add(move, share));
  for (const [actor, move] of fast) place(actor, move, 1);
  const caught = fast.flatMap(([actor, move]) => {
    place(actor, move, 0);
    const hit = mover.sweep(actor, move, 1);
    const start = new Vec3().copy(actor);
    place(actor, move, 1);
    if (!hit) return [];
    const other = hit.other.actor;
    const relative = move.clone().subtract(moveOf(other));
    const [body, met] = [actor, other].map(({ entity }) => bodies.bodyOf(world, entity));
    if (!body || !met || -relative.dot(hit.normal) < thicknessOf(actor)) return [];
    // Another body is brought forward too, whereas a scripted collider starts Rapier's step where it was.
    body.setTranslation(start.add(other.body ? move : relative, hit.time), true);
    return { hit, body, met };
  });
  for (const { hit, body, met } of caught) {
    collide(hit, body, met, dt);
    mover.report(hit, hit.time);
  }
  for (const [actor, move] of fast) place(actor, move, 0);
}
