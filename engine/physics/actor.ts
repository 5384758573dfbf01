import type { Catalog } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import { identity } from "../core/matrix.ts";
import type { Vec3, XYZ } from "../core/vector.ts";
import type { BodyValues, CharacterValues, Shape } from "./fields.ts";
import { Form } from "./form.ts";

/** What collisions remember of an entity from one tick to the next. Unlike actors and parts, this is state. */
export interface Trail {
  /** Where the last step left it. */
  x: number;
  y: number;
  z: number;
  /** It has been teleported since, and so has crossed nothing. */
  jumped: boolean;
  /** It has had a script. Contacts between entities without any are not worked out. */
  listens: boolean;
}

export interface Surface {
  friction: number;
  bounce: number;
}

/** An enabled entity that has shapes. */
export class Actor {
  x = 0;
  y = 0;
  z = 0;
  /** How far it has come since the last step. */
  dx = 0;
  dy = 0;
  dz = 0;
  trail: Trail | undefined;
  parts: Part[] = [];
  /** Its transform has changed since it was read. */
  isStale = false;
  /** Its leaves still cover a move that has ended. */
  isStretched = false;
  /** How many more steps look at its contacts. */
  stepsAwake = 0;
  /** The world matrix without its translation. */
  readonly basis = identity().fill(Number.NaN, 0, 9);
  readonly slot: number;

  constructor(
    readonly entity: Entity,
    readonly surface: Surface,
    readonly body: BodyValues | undefined,
    readonly character: CharacterValues | undefined,
  ) {
    this.slot = entity.slot;
  }

  /** Whether collisions move it, rather than scripts. */
  get isFree(): boolean {
    return this.body !== undefined || this.character !== undefined;
  }

  get isFlat(): boolean {
    return this.parts.some((part) => part.isFlat);
  }

  /** Whether it hangs below `other` and goes where that goes, like a held sword. It never blocks its carrier. */
  isCarriedBy(other: Actor): boolean {
    return !this.isFree && this.entity.game.world.contains(other.entity, this.entity);
  }
}

/** One shape of an actor. */
export class Part extends Form {
  leaf = 0;
  isRemoved = false;
  readonly isTrigger: boolean;
  /** Sorts parts the same way on every run. */
  readonly order: number;

  constructor(
    readonly actor: Actor,
    readonly index: number,
    shape: Shape,
    catalog: Catalog,
    /** Layers, as bits. */
    readonly layer: number,
    readonly mask: number,
  ) {
    super(shape, catalog);
    this.isTrigger = shape.trigger;
    this.order = actor.slot * 2 ** 24 + index;
  }

  meets(other: Part): boolean {
    return this.actor !== other.actor && (this.layer & other.mask) !== 0 && (other.layer & this.mask) !== 0;
  }

  /** Sets `out` to lead from the other's centre to this one's. */
  from(other: Part, out: Vec3): Vec3 {
    out.x = this.actor.x + this.ox - other.actor.x - other.ox;
    out.y = this.actor.y + this.oy - other.actor.y - other.oy;
    out.z = this.actor.z + this.oz - other.actor.z - other.oz;
    return out;
  }

  /** Sets `out` to lead from this one's centre to a point. */
  to({ x, y, z }: XYZ, out: Vec3): Vec3 {
    return out.set(x - this.actor.x - this.ox, y - this.actor.y - this.oy, z - this.actor.z - this.oz);
  }
}
