import type { ComponentType } from "./component.ts";
import { Entity } from "./entity.ts";
import type { Fields, Values } from "./field.ts";
import { Signal } from "./signal.ts";
import { notState } from "./state.ts";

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
  /** For systems: in the order added, and safe to change while iterating. Writes here do not emit `changed`. */
  readonly rows = new Map<Entity, Values<F>>();
  /** The entity's component was added, written to or removed, or the entity was switched on or off. */
  readonly changed = new Signal<[Entity]>();
  readonly #views = new WeakMap<object, Values<F>>();

  constructor(readonly type: ComponentType<F>) {}

  get [notState](): true {
    return true;
  }

  /** For scripts: the values, such that writing to them emits `changed`. */
  view(entity: Entity): Values<F> | undefined {
    const values = this.rows.get(entity);
    if (!values) return undefined;
    let view = this.#views.get(values);
    if (!view) {
      view = watched(values, () => this.changed.emit(entity));
      this.#views.set(values, view);
    }
    return view;
  }

  put(entity: Entity, values: Values<F>): void {
    const existing = this.rows.get(entity);
    if (existing) Object.assign(existing, values);
    else this.rows.set(entity, values);
    this.changed.emit(entity);
  }

  remove(entity: Entity): void {
    if (this.rows.delete(entity)) this.changed.emit(entity);
  }
}
