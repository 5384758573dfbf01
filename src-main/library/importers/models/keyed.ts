// The keys of a model's meshes and materials, which outlast a rename in the modelling program.

import { keysOf, type PartMemory } from "../../identity/part-keys.ts";
import { fingerprintOf } from "./names.ts";
import type { SourceMaterial, SourceMesh } from "./source.ts";

export interface Keyed {
  key: string;
  name: string;
  fingerprint: string;
}

/** Enough to tell a model's meshes apart, at a cost that does not grow with them. */
const SAMPLED_CORNERS = 500;

/** These two read the source, so that import settings and later versions of Diorama give the same. */
export function meshFingerprint({ primitives }: SourceMesh): string {
  const samples = primitives.map(({ vertices, index }) => {
    const { array } = vertices.position;
    const count = index?.length ?? array.length / 3;
    const numbers = [count];
    for (let corner = 0; corner < count; corner += Math.ceil(count / SAMPLED_CORNERS)) {
      const at = (index?.[corner] ?? corner) * 3;
      numbers.push(...array.subarray(at, at + 3));
    }
    return fingerprintOf(numbers);
  });
  return fingerprintOf(String(samples));
}

export function materialFingerprint({ albedo, emission, metallic, roughness, maps }: SourceMaterial): string {
  // Rounded, since JavaScript engines differ in the last bits of a colour that they have made linear.
  const numbers = [...albedo, ...emission, metallic, roughness].map((value) => value.toFixed(4));
  const images = Object.entries(maps).flatMap(([slot, map]) =>
    map ? [slot, map.image.name, map.image.bytes?.length] : [],
  );
  return fingerprintOf(String([numbers, images]));
}

export function keyed<Item>(
  kind: "mesh" | "material",
  names: ReadonlyMap<Item, string>,
  fingerprint: (item: Item) => string,
  memory: PartMemory,
): Map<Item, Keyed> {
  const fingerprints = new Map([...names].map(([item, name]) => [name, fingerprint(item)]));
  const keys = keysOf(kind, fingerprints, memory);
  return new Map(
    [...names].map(([item, name]) => [
      item,
      { name, key: keys.get(name) as string, fingerprint: fingerprints.get(name) as string },
    ]),
  );
}
