import type { AssetRef } from "../../engine/core/assets.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import { forEachAssetRef } from "../../engine/document/references.ts";

/** Each asset that `json` refers to, once. */
export function referencesIn(json: unknown): AssetRef[] {
  const refs = new Map<string, AssetRef>();
  forEachAssetRef(json, (ref) => refs.set(ref.asset, ref));
  return [...refs.values()];
}

export function componentsIn(records: Iterable<EntityRecord>): string[] {
  const names = new Set<string>();
  for (const record of records) {
    for (const { components } of [record, ...Object.values(record.overrides ?? {})]) {
      for (const name in components) names.add(name);
    }
  }
  return [...names].sort();
}
