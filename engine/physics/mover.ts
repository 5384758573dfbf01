// Moves an actor until something solid stops it. Characters on both back ends, and arcade bodies, are built on this.

import { Vec3, type XYZ } from "../core/vector.ts";
import type { Actor, Part } from "./actor.ts";
import type { Contacts } from "./contacts.ts";
import { type Geometry, uprightGeometry } from "./geometry.ts";
import { type Space, sweptBox } from "./space.ts";

export interface Hit {
  own: Part;
  other: Part;
  /** The share of the move that is free. */
  time: number;
  /** Of the other's surface. */
  normal: Vec3;
}

/** Changes what is left of the move after a hit. `share` of the tick is left too. */
export type Respond = (hit: Hit, rest: Vec3, share: number) => void;

const MAX_SLIDES = 6;
const MAX_PUSHES = 4;
/** How far up a surface must face to hold something up. */
const FLOOR = 0.5;

const [from, relative, normal] = /* @__PURE__ */ [0, 1, 2].map(() => new Vec3());

function addMove(to: Vec3, { dx, dy, dz }: Actor, factor: number): Vec3 {
  return to.set(to.x + dx * factor, to.y + dy * factor, to.z + dz * factor);
}

export class Mover {
  geometry: Geometry = uprightGeometry;
  /** The gap that it keeps, so that it glides over the seams between tiles. */
  skin = 0.001;

  constructor(
    readonly space: Space,
    private readonly contacts: Contacts,
  ) {}

  /** The first thing in the way. Others are `behind` of a tick back along their own moves, and catch up meanwhile. */
  sweep(actor: Actor, move: XYZ, behind: number = 0, catchUp: number = behind): Hit | undefined {
    const { geometry, skin } = this;
    let first: Hit | undefined;
    this.#eachObstacle(actor, move, (own, other) => {
      addMove(own.from(other, from), other.actor, behind);
      addMove(relative.copy(move), other.actor, -catchUp);
      const time = geometry.cast(own, other, from, relative, normal);
      if (time > 1 || (first && (time - first.time || other.order - first.other.order) >= 0)) return;
      const hit = { own, other, time, normal: normal.clone() };
      if (own.shape.oneWay || other.shape.oneWay) {
        const lands = normal.y * (other.shape.oneWay ? 1 : -1) > FLOOR;
        if (!lands || actor.character?.dropThrough || geometry.gap(own, other, from, normal) < -4 * skin) return;
      }
      if (!other.actor.isCarriedBy(actor)) first = hit;
    });
    return first;
  }

  /** Moves as far as is free, among others that stand still. */
  advance(actor: Actor, move: XYZ): Hit | undefined {
    const hit = this.sweep(actor, move);
    this.space.shift(actor, move, hit?.time);
    if (hit) this.backOff(actor, hit.normal);
    return hit;
  }

  /** Takes the actor out of what it starts the tick in, though never through something else. */
  free(actor: Actor): void {
    const { isFlat } = actor;
    for (let round = 0; round < MAX_PUSHES; round++) {
      let deepest: { gap: number; order: number; normal: Vec3 } | undefined;
      this.#eachObstacle(actor, relative.set(0, 0, 0), (own, other) => {
        const gap = this.geometry.gap(own, other, addMove(own.from(other, from), other.actor, 1), normal);
        if (gap > this.skin / 4 || own.shape.oneWay || other.shape.oneWay || other.actor.isCarriedBy(actor)) return;
        const isDeeper = !deepest || (gap - deepest.gap || other.order - deepest.order) < 0;
        if (isDeeper) deepest = { gap, order: other.order, normal: normal.clone() };
      });
      if (!deepest) return;
      const push = deepest.normal.scale(this.skin - deepest.gap);
      if (isFlat) push.z = 0;
      const hit = this.sweep(actor, push, 1, 0);
      this.space.shift(actor, push, hit?.time);
      if (hit) return;
    }
  }

  /** Moves for one tick, along whatever it meets. `retries` may change the world, and then has the hit looked for again. */
  slide(actor: Actor, move: Vec3, respond: Respond, retries?: (hit: Hit) => boolean): void {
    const { isFlat } = actor;
    let share = 1;
    let last: Vec3 | undefined;
    for (let round = 0; round < MAX_SLIDES; round++) {
      if (isFlat) move.z = 0;
      let hit = this.sweep(actor, move, share);
      while (hit && retries?.(hit)) hit = this.sweep(actor, move, share);
      if (hit || move.dot(move) > 0) this.space.shift(actor, move, hit?.time);
      if (!hit) return;
      if (isFlat) hit.normal.set(hit.normal.x, hit.normal.y, 0).normalize();
      this.backOff(actor, hit.normal);
      move.scale(1 - hit.time);
      share *= 1 - hit.time;
      this.report(hit, 1 - share);
      respond(hit, move, share);
      move.add(hit.normal, Math.max(0, -addMove(relative.copy(move), hit.other.actor, -share).dot(hit.normal)));
      if (last && move.dot(last) < 0 && hit.normal.dot(last) < 0) {
        const crease = last.cross(hit.normal).normalize();
        move.copy(crease.scale(crease.dot(move)));
      }
      last = hit.normal;
    }
  }

  /** Has scripts told of a hit. */
  report({ own, other }: Hit, time: number): void {
    this.space.wake(own.slot);
    this.contacts.bump(own, other, time);
  }

  /** Straight up from a floor, since leaving along its normal would creep down a slope. */
  backOff(actor: Actor, { x, y, z }: Vec3): void {
    this.space.shift(actor, y > FLOOR ? { x: 0, y: 1 / y, z: 0 } : { x, y, z: actor.isFlat ? 0 : z }, this.skin);
  }

  #eachObstacle(actor: Actor, { x, y, z }: XYZ, visit: (own: Part, other: Part) => void): void {
    for (const own of actor.parts) {
      if (own.isTrigger) continue;
      this.space.tree.search(sweptBox(own, actor, x, y, z), (other) => {
        if (!other.isTrigger && own.meets(other)) visit(own, other);
      });
    }
  }
}
