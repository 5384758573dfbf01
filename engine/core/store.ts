import type { ComponentType } from "./component.ts";
import { Entity } from "./entity.ts";
import { isEqual } from "./equal.ts";
import type { Fields, Values } from "./field.ts";
import type { Hash } from "./hash.ts";
import { Signal } from "./signal.ts";
import { type Rows, SlotRows } from "./slot-rows.ts";
import { notState } from "./state.ts";
import { isAssetRef, type Plain, runningValues } from "./values.ts";

const SHARED_PER_ASSET = 4;

function firstAssetIn(values: Plain): string | undefined {
  for (const name in values) if (isAssetRef(values[name])) return values[name].asset;
  return undefined;
}

const targets = new WeakMap<object, object>();

/** Wraps `values` so that a write at any depth calls `notify`. */
function watched<Target extends object>(values: Target, notify: () => void): Target {
  const views = new WeakMap<object, object>();
  const viewOf = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || value instanceof Entity || Object.isFrozen(value)) return value;
    let view = views.get(value);
    if (!view) {
      view = new Proxy(value, handler);
      views.set(value, view);
      targets.set(view, value);
    }
    return view;
  };
  const afterWrite = (done: boolean): boolean => {
    notify();
    return done;
  };
  const handler: ProxyHandler<object> = {
    get: (target, key) => viewOf(Reflect.get(target, key)),
    has: (target, key) => key === notState || key in target,
    set: (target, key, value) => afterWrite(Reflect.set(target, key, targets.get(value) ?? value)),
    deleteProperty: (target, key) => afterWrite(Reflect.deleteProperty(target, key)),
  };
  return viewOf(values) as Target;
}

/** Every instance of one component in a game. */
export class Store<F extends Fields = Fields> {
  /**
   * For systems: in the order added, or that of slots if the type shares rows. It is safe to change while iterating.
   * Writes here do not emit `changed`.
   */
  readonly rows: Rows<Values<F>>;
  /** The entity's component was added, written to or removed, or the entity was switched on or off. */
  readonly changed = new Signal<[Entity]>();
  readonly #views = new WeakMap<object, Values<F>>();

  /** By the first asset that they name, the first few. */
  readonly #shared = new Map<string | undefined, { given: Plain; row: Values<F> }[]>();

  constructor(readonly type: ComponentType<F>) {
    this.rows = type.sharesRows ? new SlotRows() : new Map();
  }

  get [notState](): true {
    return true;
  }

  /** For scripts: the values, such that writing to them emits `changed`. */
  view(entity: Entity): Values<F> | undefined {
    let values = this.rows.get(entity);
    if (!values) return undefined;
    if (Object.isFrozen(values)) {
      values = runningValues(this.type.fields, values);
      this.rows.set(entity, values);
    }
    let view = this.#views.get(values);
    if (!view) {
      view = watched(values, () => this.changed.emit(entity));
      this.#views.set(values, view);
    }
    return view;
  }

  put(entity: Entity, values: Values<F>): void {
    const existing = this.rows.get(entity);
    if (!existing || Object.isFrozen(existing)) this.rows.set(entity, values);
    else Object.assign(existing, Object.isFrozen(values) ? runningValues(this.type.fields, values) : values);
    this.changed.emit(entity);
  }

  /** `put` for an entity that has just been made, and a row from `sharedRow`. */
  putNew(entity: Entity, row: Values<F>): void {
    this.rows.set(entity, row);
    if (this.changed.size > 0) this.changed.emit(entity);
  }

  /** One row for the entities that are given these values. The object must never change. */
  sharedRow(given: Plain): Values<F> {
    const key = firstAssetIn(given);
    const known = this.#shared.get(key) ?? [];
    for (let at = 0; at < known.length; at++) if (isEqual(known[at].given, given)) return known[at].row;
    const row = Object.freeze(runningValues(this.type.fields, given)) as Values<F>;
    if (known.length < SHARED_PER_ASSET) this.#shared.set(key, [...known, { given, row }]);
    return row;
  }

  /** By value, so that it makes no difference which rows are shared. */
  hashRows(hash: Hash): void {
    const texts = new Map<object, string>();
    for (const [entity, row] of this.rows) {
      if (!texts.has(row)) texts.set(row, JSON.stringify(row));
      hash.word(entity.slot);
      hash.text(texts.get(row) as string);
    }
  }

  remove(entity: Entity): void {
    if (this.rows.delete(entity)) this.changed.emit(entity);
  }
}
