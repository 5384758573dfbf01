import type { AssetRef } from "../../engine/core/assets.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import { forEachAssetRef } from "../../engine/document/references.ts";

/** Each asset that `json` refers to, once. */
export function referencesIn(json: unknown): AssetRef[] {
  const refs = new Map<string, AssetRef>();
  forEachAssetRef(json, (ref) => refs.set(ref.asset, ref));
  return [...refs.values()];
}

/** The lines of a file that hold a reference. */
export function linesNaming(text: string, { asset }: AssetRef): number[] {
  const quoted = JSON.stringify(asset);
  if (text.trimStart().startsWith("<")) {
    const namesIt = (line: string): boolean => [...`"'`].some((quote) => line.includes(asset + quote));
    return [...text.split("\n").entries()].filter(([, line]) => namesIt(line)).map(([at]) => at + 1);
  }
  const lines = [...text.split("\n").entries()].filter(([, line]) => line.includes(quoted));
  // A name or a hint may hold the same text.
  const certain = lines.filter(([, line]) => /"asset"\s*:/.test(line));
  return (certain.length > 0 ? certain : lines).map(([at]) => at + 1);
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
