// Which arcade bodies may be left alone. A body sleeps once it has had no velocity and the same surroundings for a few
// steps. A hash of those surroundings is state. When to work it out again is a cache: doing so needlessly changes nothing.

import { grown } from "../core/grown.ts";
import { Hash } from "../core/hash.ts";
import { Vec3, type XYZ } from "../core/vector.ts";
import type { Actor, Part } from "./actor.ts";
import type { BodyValues } from "./fields.ts";
import { MARGIN } from "./pairs.ts";
import { type Space, sweptBox } from "./space.ts";

const STEPS_TO_SLEEP = 4;
/** Less than this, in metres or in metres a second, is rounding. */
const LEAST = 1e-6;

/** What a still body's hash was made from. */
interface Watch {
  actor: Actor;
  gravityScale: number;
  near: Part[];
}

const hash = new Hash();
const from = new Vec3();

function mix(...values: number[]): void {
  for (const value of values) hash.word(Math.round(value / LEAST) | 0);
}

function mixPart({ slot, index, actor, shape, ox, oy, oz, hx, hy, hz, radius, slope }: Part): void {
  mix(actor.x + ox, actor.y + oy, actor.z + oz, actor.dx, actor.dy, actor.dz, hx, hy, hz, radius);
  mix(actor.surface.friction, Number(shape.oneWay), ...(slope?.normal ?? []));
  hash.word(slot);
  hash.word(index);
}

/** Whether the other has come close in this step. It is exact, since what the tree finds depends on its history. */
function isNear(own: Part, other: Part): boolean {
  const { dx, dy, dz } = other.actor;
  const { x, y, z } = own.from(other, from);
  return (
    Math.abs(x + dx / 2) - Math.abs(dx / 2) < own.ex + other.ex + MARGIN &&
    Math.abs(y + dy / 2) - Math.abs(dy / 2) < own.ey + other.ey + MARGIN &&
    Math.abs(z + dz / 2) - Math.abs(dz / 2) < own.ez + other.ez + MARGIN
  );
}

function isStirring({ isRemoved, actor }: Part): boolean {
  return isRemoved || actor.isAwake;
}

export class Sleep {
  /** By slot: the hash, then for how many steps it has held. */
  #rests: Int32Array = new Int32Array(0);
  /** By slot. */
  #watches: (Watch | undefined)[] = [];
  #watchCount = 0;
  readonly #gravity = new Vec3();

  constructor(private readonly space: Space) {
    space.game.state.trackCustom<Int32Array>("resting bodies", {
      save: () => this.#rests.slice(),
      load: (saved) => {
        this.#rests.fill(0).set(saved);
        this.#watches = [];
      },
      hash: (sum) => {
        for (const [at, value] of this.#rests.entries()) if (value !== 0) sum.numbers([at, value]);
      },
    });
  }

  /** Those of the bodies that have to be moved. Call it once a step, with all of them. */
  sift(actors: readonly Actor[], gravity: XYZ): Actor[] {
    if (this.#gravity.distanceTo(gravity) > 0) this.#watches = [];
    else if (this.#watchCount > 0) this.#findDisturbed();
    this.#gravity.copy(gravity);
    this.#watchCount = 0;
    return actors.filter((actor) => this.#count(actor) < STEPS_TO_SLEEP);
  }

  /** Drops the watches that something has come near. */
  #findDisturbed(): void {
    const { space } = this;
    let budget = this.#watchCount;
    const drop = ({ slot }: Part): void => {
      if (this.#watches[slot]) this.#watches[slot] = undefined;
    };
    for (const { parts } of [...space.awake, ...space.edits.values()]) {
      for (const part of parts) {
        if (part.isTrigger || part.isRemoved) continue;
        // By now it is quicker to look around every still body.
        if (--budget < 0) {
          this.#watches = [];
          return;
        }
        const { actor } = part;
        space.tree.search(sweptBox(part, actor, -actor.dx, -actor.dy, -actor.dz), drop);
      }
    }
  }

  #count(actor: Actor): number {
    const { slot } = actor;
    const { velocity, gravityScale } = actor.body as BodyValues;
    if (slot * 2 >= this.#rests.length) this.#rests = grown(this.#rests, slot * 4);
    const rests = this.#rests;
    if (!(velocity.dot(velocity) < LEAST * LEAST)) {
      if (this.#watches[slot]) this.#watches[slot] = undefined;
      rests[slot * 2] = rests[slot * 2 + 1] = 0;
      return 0;
    }
    this.#watchCount++;
    const watch = this.#watches[slot];
    if (watch?.actor !== actor || watch.gravityScale !== gravityScale || actor.isAwake || watch.near.some(isStirring)) {
      const surroundings = this.#look(actor, gravityScale);
      if (surroundings !== rests[slot * 2]) rests[slot * 2 + 1] = 0;
      rests[slot * 2] = surroundings;
    }
    if (rests[slot * 2 + 1] < STEPS_TO_SLEEP) rests[slot * 2 + 1]++;
    return rests[slot * 2 + 1];
  }

  /** A sum of hashes, so that the order in which parts are found makes no difference. */
  #look(actor: Actor, gravityScale: number): number {
    const near: Part[] = [];
    for (const own of actor.parts) {
      if (own.isTrigger) continue;
      this.space.tree.search(sweptBox(own, actor, 0, 0, 0), (other) => {
        if (!other.isTrigger && own.meets(other) && isNear(own, other)) near.push(other);
      });
    }
    while (this.#watches.length < actor.slot) this.#watches.push(undefined);
    this.#watches[actor.slot] = { actor, gravityScale, near };
    const { x, y, z } = this.#gravity;
    let sum = 0;
    for (const part of [...actor.parts, ...near]) {
      hash.value = 0;
      mix(x * gravityScale, y * gravityScale, z * gravityScale);
      mixPart(part);
      sum = (sum + hash.value) | 0;
    }
    return sum;
  }
}
