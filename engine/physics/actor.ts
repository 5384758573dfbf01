import type { Catalog } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import { identity, type Matrix } from "../core/matrix.ts";
import { firstWhere } from "../core/search.ts";
import { Vec3, type XYZ } from "../core/vector.ts";
import type { ScriptBase } from "../script/script.ts";
import type { BodyValues, CharacterValues, Shape } from "./fields.ts";
import { Form } from "./form.ts";
import { FRAME_SIZE, JUMPED, LISTENS, type Places, POINTS_SIZE, START } from "./places.ts";

export interface Surface {
  friction: number;
  bounce: number;
}

/** Beyond this many, one pass over all the parts is quicker. */
const MAX_SPLICES = 200;

const basis = /* @__PURE__ */ identity();

/** An enabled entity that has shapes. */
export class Actor {
  /** In order of index. */
  parts: Part[] = [];
  /** Counts the changes of its rotation and scale. */
  turns = 0;
  readonly slot: number;

  constructor(
    private readonly places: Places,
    readonly entity: Entity,
    readonly surface: Surface,
    readonly body: BodyValues | undefined,
    readonly character: CharacterValues | undefined,
  ) {
    this.slot = entity.slot;
  }

  get x(): number {
    return this.places.points[this.slot * POINTS_SIZE];
  }
  get y(): number {
    return this.places.points[this.slot * POINTS_SIZE + 1];
  }
  get z(): number {
    return this.places.points[this.slot * POINTS_SIZE + 2];
  }

  /** How far it has come since the last step. */
  get dx(): number {
    return this.x - this.places.points[this.slot * POINTS_SIZE + START];
  }
  get dy(): number {
    return this.y - this.places.points[this.slot * POINTS_SIZE + START + 1];
  }
  get dz(): number {
    return this.z - this.places.points[this.slot * POINTS_SIZE + START + 2];
  }

  /** Where the last step left it. */
  get start(): Vec3 {
    const { points } = this.places;
    const at = this.slot * POINTS_SIZE + START;
    return new Vec3(points[at], points[at + 1], points[at + 2]);
  }

  /** Its world matrix, without the translation. It is valid until any actor is asked again. */
  get basis(): Matrix {
    for (let i = 0; i < 9; i++) basis[i] = this.places.frames[this.slot * FRAME_SIZE + i];
    return basis;
  }

  get hasJumped(): boolean {
    return (this.places.marks[this.slot] & JUMPED) !== 0;
  }

  get listens(): boolean {
    return (this.places.marks[this.slot] & LISTENS) !== 0;
  }

  get isAwake(): boolean {
    return this.places.stepsAwake[this.slot] > 0;
  }

  /** Whether collisions move it, rather than scripts. */
  get isFree(): boolean {
    return this.body !== undefined || this.character !== undefined;
  }

  get isFlat(): boolean {
    return this.parts.some((part) => part.isFlat);
  }

  partAt(index: number): Part | undefined {
    const part = this.parts[this.#placeOf(index)];
    return part?.index === index ? part : undefined;
  }

  /** Takes out the parts that have these indices, and returns them. Puts `added` in. */
  replaceParts(indices: readonly number[], added: readonly Part[]): Part[] {
    const removed = indices.flatMap((index) => this.partAt(index) ?? []);
    if (indices.length > MAX_SPLICES) {
      const gone = new Set(removed);
      this.parts = [...this.parts.filter((part) => !gone.has(part)), ...added].sort((a, b) => a.index - b.index);
    } else {
      for (const { index } of removed) this.parts.splice(this.#placeOf(index), 1);
      for (const part of added) this.parts.splice(this.#placeOf(part.index), 0, part);
    }
    return removed;
  }

  #placeOf(index: number): number {
    return firstWhere(this.parts, (part) => part.index >= index);
  }

  /** Whether it hangs below `other` and goes where that goes, like a held sword. It never blocks its carrier. */
  isCarriedBy(other: Actor): boolean {
    return !this.isFree && this.entity.game.world.contains(other.entity, this.entity);
  }
}

/** One of the two ends of a contact. It is a class because V8 discards compiled code when a literal lives long. */
export class Side {
  constructor(
    readonly entity: Entity,
    readonly index: number,
    readonly name: string,
    /** The scripts that got `onEnter`. Exactly these get `onExit`, whatever has become of them. */
    readonly told: readonly ScriptBase[],
  ) {}
}

/** One shape of an actor. */
export class Part extends Form {
  leaf = 0;
  isRemoved = false;
  /** With all of its entity's scripts, as of `scriptsRevision`. Its contacts share it. */
  side: Side | undefined;
  scriptsRevision = -1;
  readonly isTrigger: boolean;
  readonly slot: number;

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
    this.slot = actor.slot;
  }

  /** Sorts parts the same way on every run. */
  get order(): number {
    return this.slot * 2 ** 30 + this.index;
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
