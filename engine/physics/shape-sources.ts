// Turns what components say into parts.

import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { Signal } from "../core/signal.ts";
import type { Rows } from "../core/slot-rows.ts";
import type { Store } from "../core/store.ts";
import { type Plain, runningValues } from "../core/values.ts";
import { type Actor, Part } from "./actor.ts";
import { type GivenShape, shapeFields } from "./fields.ts";

/** A component that gives entities shapes. They are asked for again whenever it changes. */
export interface ShapeSource {
  store: Pick<Store, "changed"> & { rows: Rows<unknown> };
  shapesOf(entity: Entity): readonly GivenShape[];
}

/** By a whole number below 2²⁹ that only a shape in that place ever has. Undefined where there is none. */
export type KeyedShapes = ReadonlyMap<number, GivenShape | undefined>;

/** A source of very many shapes, a few of which change at a time. */
export interface KeyedSource {
  store: ShapeSource["store"];
  edited: Signal<[Entity]>;
  keyedShapesOf(entity: Entity): KeyedShapes;
  /** Those that may have changed since either method was last called. */
  takeEdits(entity: Entity): KeyedShapes;
}

const MAX_LAYERS = 32;
/** Listed shapes have the indices below it. */
const FIRST_KEY = 2 ** 24;

export class ShapeSources {
  readonly all: (ShapeSource | KeyedSource)[] = [];
  readonly #layers = new Map<string, number>();

  constructor(private readonly game: Game) {}

  /** Layers, as bits. Which bit a name has differs between runs. */
  layerBits(names: readonly string[]): number {
    let bits = 0;
    for (const name of names) {
      if (!this.#layers.has(name)) {
        if (this.#layers.size === MAX_LAYERS) throw new Error(`The layer "${name}" is one more than ${MAX_LAYERS}.`);
        this.#layers.set(name, 1 << this.#layers.size);
      }
      bits |= this.#layers.get(name) as number;
    }
    return bits;
  }

  /** In order of index. */
  partsOf(actor: Actor): Part[] {
    const { entity } = actor;
    const own = this.all.filter(({ store }) => store.rows.has(entity));
    const shapes = [...own.flatMap((source) => ("shapesOf" in source ? source.shapesOf(entity) : [])).entries()];
    const keyed = own.flatMap((source) => ("edited" in source ? indexed(source.keyedShapesOf(entity)) : []));
    return this.#make(actor, [...shapes, ...keyed]);
  }

  /** The indices that may have changed, and the parts that they now have. */
  editsOf(actor: Actor, source: KeyedSource): { indices: number[]; parts: Part[] } {
    const shapes = indexed(source.takeEdits(actor.entity));
    return { indices: shapes.map(([index]) => index), parts: this.#make(actor, shapes) };
  }

  #make(actor: Actor, shapes: [number, GivenShape | undefined][]): Part[] {
    try {
      return shapes.flatMap(([index, given]) => {
        const shape = given && runningValues(shapeFields, given as Plain);
        if (!shape || (shape.type === "polygon" && shape.points.length < 3)) return [];
        const mask = shape.collidesWith.length > 0 ? this.layerBits(shape.collidesWith) : -1;
        return new Part(actor, index, shape, this.game.resources.catalog, this.layerBits([shape.layer]), mask);
      });
    } catch (error) {
      this.game.reportError(error, "", `On "${actor.entity.name}"`);
      return [];
    }
  }
}

function indexed(shapes: KeyedShapes): [number, GivenShape | undefined][] {
  return [...shapes].sort(([a], [b]) => a - b).map(([key, shape]) => [FIRST_KEY + key, shape]);
}
