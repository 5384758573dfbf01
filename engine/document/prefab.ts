import type { AssetRef, Catalog } from "../core/assets.ts";
import { FileError } from "../core/problem.ts";
import { type EntityPair, type EntityRecord, type EntitySet, type Override, scriptId } from "./entity-record.ts";
import { mapEntityRefs } from "./references.ts";

const MAX_PREFAB_DEPTH = 32;
const MAX_PREFAB_ENTITIES = 1_000_000;

export function applyOverride(record: EntityRecord, { components, scripts, ...others }: Override): EntityRecord {
  const result: EntityRecord = { ...record, ...others };
  if (components) {
    result.components = { ...record.components };
    for (const [name, values] of Object.entries(components)) {
      if (values) result.components[name] = { ...record.components?.[name], ...values };
      else delete result.components[name];
    }
  }
  if (scripts) {
    const entries = new Map(record.scripts?.map((entry) => [scriptId(entry), entry]));
    for (const { removed, ...given } of scripts) {
      const base = entries.get(scriptId(given));
      const source = given.source ?? base?.source;
      if (removed || !source) entries.delete(scriptId(given));
      else entries.set(scriptId(given), { ...base, ...given, source, fields: { ...base?.fields, ...given.fields } });
    }
    result.scripts = [...entries.values()];
  }
  return result;
}

/** Turns prefab instances into the entities that they stand for. Make a new one when a prefab changes. */
export class PrefabExpander {
  readonly #contents = new Map<string, readonly EntityPair[]>();
  readonly #opening: string[] = [];

  constructor(private readonly catalog: Catalog) {}

  /** Every entity of a prefab, nested instances included. A missing prefab has none. Throws on a cycle. */
  contents(ref: AssetRef | string): readonly EntityPair[] {
    const entry = this.catalog.find(ref);
    const entities = (entry?.data as Partial<EntitySet> | undefined)?.entities;
    if (!entry || !entities) return [];
    const known = this.#contents.get(entry.id);
    if (known) return known;
    if (this.#opening.includes(entry.path)) {
      throw new FileError(entry.path, `A prefab cannot contain itself: ${[...this.#opening, entry.path].join(" → ")}.`);
    }
    if (this.#opening.length === MAX_PREFAB_DEPTH) {
      throw new FileError(entry.path, `Prefabs are nested deeper than ${MAX_PREFAB_DEPTH} levels.`);
    }
    this.#opening.push(entry.path);
    try {
      const pairs: EntityPair[] = Object.entries(entities);
      for (const [id, record] of Object.entries(entities)) {
        for (const pair of this.inside(id, record)) pairs.push(pair);
        if (pairs.length > MAX_PREFAB_ENTITIES) {
          throw new FileError(entry.path, `This prefab expands to more than ${MAX_PREFAB_ENTITIES} entities.`);
        }
      }
      this.#contents.set(entry.id, pairs);
      return pairs;
    } finally {
      this.#opening.pop();
    }
  }

  /** The entities inside an instance, with ids of the form `instanceId/innerId`. */
  inside(id: string, instance: EntityRecord): EntityPair[] {
    if (!instance.prefab) return [];
    const outer = (innerId: string): string => `${id}/${innerId}`;
    return this.contents(instance.prefab).map(([innerId, inner]) => {
      const record = { ...mapEntityRefs(inner, outer), parent: inner.parent === undefined ? id : outer(inner.parent) };
      const override = instance.overrides?.[innerId];
      return [outer(innerId), override ? applyOverride(record, override) : record];
    });
  }
}
