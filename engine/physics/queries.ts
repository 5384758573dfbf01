import type { Entity } from "../core/entity.ts";
import { type Plain, runningValues } from "../core/values.ts";
import { Vec3, type XY } from "../core/vector.ts";
import type { Part } from "./actor.ts";
import { type GivenShape, shapeFields } from "./fields.ts";
import { Form } from "./form.ts";
import { FLUSH } from "./geometry.ts";
import type { Mover } from "./mover.ts";
import { sweptBox } from "./space.ts";

/** A place or direction. In 2D, `z` can be left out. */
export type Point = XY & { readonly z?: number };

export interface QueryOptions {
  /** Only shapes on these layers. */
  layers?: readonly string[];
  /** Whether triggers count. By default they do for overlaps, and not for rays. */
  triggers?: boolean;
  /** Leaves out this entity and all below it. */
  ignore?: Entity;
}

export interface RayOptions extends QueryOptions {
  /** In metres. By default 100 km. */
  distance?: number;
}

export interface Overlap {
  entity: Entity;
  colliderName: string;
}

export interface RayHit extends Overlap {
  distance: number;
  point: Vec3;
  normal: Vec3;
}

const DEFAULT_DISTANCE = 1e5;
const MAX_DISTANCE = 1e7;

export function toVec3({ x, y, z = 0 }: Point): Vec3 {
  return new Vec3(x, y, z);
}

function overlapOf({ actor, shape }: Part): Overlap {
  return { entity: actor.entity, colliderName: shape.name };
}

/** Asks what is where. Answers are up to date with every move and spawn, and change nothing. */
export class Queries {
  protected readonly point: Form;

  constructor(readonly mover: Mover) {
    this.point = this.#formOf({ type: "sphere", radius: 0 });
  }

  /** The nearest shape along a ray. Shapes that the ray starts in are passed over. */
  raycast(origin: Point, direction: Point, options: RayOptions = {}): RayHit | undefined {
    return this.#trace(origin, direction, options, true)[0];
  }

  /** Every shape along a ray, nearest first. */
  raycastAll(origin: Point, direction: Point, options: RayOptions = {}): RayHit[] {
    return this.#trace(origin, direction, options, false);
  }

  overlapPoint(point: Point, options?: QueryOptions): Overlap[] {
    return this.#overlap(this.point, point, options);
  }

  overlapSphere(centre: Point, radius: number, options?: QueryOptions): Overlap[] {
    return this.#overlap(this.#formOf({ type: "sphere", radius }), centre, options);
  }

  /** With no `size.z`, the box is 2D. */
  overlapBox(centre: Point, size: Point, options?: QueryOptions): Overlap[] {
    return this.#overlap(this.#formOf({ size: toVec3(size), flat: size.z === undefined }), centre, options);
  }

  #formOf(shape: GivenShape): Form {
    return new Form(runningValues(shapeFields, shape as Plain), this.mover.space.game.resources.catalog).turn();
  }

  #filter({ layers, triggers, ignore }: QueryOptions): (part: Part) => boolean {
    const { space } = this.mover;
    space.refresh();
    return ({ isTrigger, shape, actor }) =>
      (triggers || !isTrigger) &&
      (!layers || layers.includes(shape.layer)) &&
      !(ignore && space.game.world.contains(ignore, actor.entity));
  }

  #overlap(form: Form, centre: Point, { triggers = true, ...options }: QueryOptions = {}): Overlap[] {
    const { space, geometry } = this.mover;
    const accepts = this.#filter({ ...options, triggers });
    const [at, from, normal] = [toVec3(centre), new Vec3(), new Vec3()];
    const found: Part[] = [];
    space.tree.search(sweptBox(form, at, 0, 0, 0), (part) => {
      if (accepts(part) && geometry.gap(form, part, part.to(at, from), normal) < -FLUSH) found.push(part);
    });
    return found.sort((a, b) => a.order - b.order).map(overlapOf);
  }

  #trace(origin: Point, direction: Point, options: RayOptions, wantsNearest: boolean): RayHit[] {
    const { space, geometry } = this.mover;
    const accepts = this.#filter(options);
    const length = Math.min(options.distance ?? DEFAULT_DISTANCE, MAX_DISTANCE);
    const [start, move] = [toVec3(origin), toVec3(direction).normalize().scale(length)];
    const [from, normal] = [new Vec3(), new Vec3()];
    const hits: { part: Part; time: number; normal: Vec3 }[] = [];
    let limit = 1;
    space.tree.trace(start, move, (part) => {
      if (!accepts(part) || geometry.gap(this.point, part, part.to(start, from), normal) < 0) return limit;
      const time = geometry.cast(this.point, part, from, move, normal);
      if (time <= limit) hits.push({ part, time, normal: normal.clone() });
      if (wantsNearest) limit = Math.min(limit, time);
      return limit;
    });
    hits.sort((a, b) => a.time - b.time || a.part.order - b.part.order);
    return hits.map(({ part, time, normal }) => ({
      ...overlapOf(part),
      distance: time * length,
      point: start.clone().add(move, time),
      normal,
    }));
  }
}
