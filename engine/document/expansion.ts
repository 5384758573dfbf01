import type { Catalog } from "../core/assets.ts";
import { isEqual } from "../core/equal.ts";
import { type Problem, toProblem } from "../core/problem.ts";
import type { EntityPair, EntityRecord } from "./entity-record.ts";
import { PrefabExpander } from "./prefab.ts";
import type { Change, RecordChange, Records } from "./records.ts";

/** A scene with its prefab instances opened up, kept in step with the scene's changes. */
export class Expansion {
  #records = new Map<string, EntityRecord>();
  readonly #innerIds = new Map<string, readonly string[]>();
  #expander: PrefabExpander;

  constructor(
    private readonly catalog: Catalog,
    private readonly report: (problem: Problem) => void,
  ) {
    this.#expander = new PrefabExpander(catalog);
  }

  /** The scene's own records and those inside its instances. */
  get records(): Records<EntityRecord> {
    return this.#records;
  }

  /** The ids of the scene's own instances. */
  get instances(): Iterable<string> {
    return this.#innerIds.keys();
  }

  /** Takes the whole scene at the start, and returns all of `records` as a change. */
  open(own: Records<EntityRecord>): Change<EntityRecord> {
    this.#records = new Map(own);
    const result: RecordChange<EntityRecord>[] = [];
    own.forEach((after, id) => {
      result.push({ id, before: undefined, after });
      if (after.prefab) this.#expand(id, result);
    });
    return result;
  }

  /** Takes a change to the scene, and returns what it does to `records`. */
  apply(change: Change<EntityRecord>): Change<EntityRecord> {
    const result: RecordChange<EntityRecord>[] = [];
    for (const { id, before, after } of change) {
      this.#put(id, after, result);
      if (before?.prefab !== after?.prefab || before?.overrides !== after?.overrides) this.#expand(id, result);
    }
    return result;
  }

  /** Call when prefabs have changed. */
  refresh(): Change<EntityRecord> {
    this.#expander = new PrefabExpander(this.catalog);
    const result: RecordChange<EntityRecord>[] = [];
    for (const id of [...this.#innerIds.keys()]) this.#expand(id, result);
    return result;
  }

  #put(id: string, after: EntityRecord | undefined, result: RecordChange<EntityRecord>[]): void {
    result.push({ id, before: this.#records.get(id), after });
    if (after) this.#records.set(id, after);
    else this.#records.delete(id);
  }

  #expand(id: string, result: RecordChange<EntityRecord>[]): void {
    const instance = this.#records.get(id);
    let pairs: EntityPair[] = [];
    try {
      if (instance) pairs = this.#expander.inside(id, instance);
    } catch (error) {
      this.report(toProblem(error, ""));
    }
    const inner = new Map(pairs);
    for (const oldId of this.#innerIds.get(id) ?? []) if (!inner.has(oldId)) this.#put(oldId, undefined, result);
    for (const [innerId, record] of inner) {
      if (!isEqual(this.#records.get(innerId), record)) this.#put(innerId, record, result);
    }
    if (instance?.prefab) this.#innerIds.set(id, [...inner.keys()]);
    else this.#innerIds.delete(id);
  }
}
