// A part's id ends in its key, which is the name that it first had. One that is renamed is known by its contents.

import { isPlain } from "../../../engine/core/values.ts";

/** What a `.meta` remembers of the parts that can be renamed, by key. */
export interface PartMemory {
  fingerprints?: Record<string, string>;
  /** The present names of those that have another than their key. */
  renamed?: Record<string, string>;
}

/** A `.meta` may have been edited by hand. */
function textsIn(members: unknown): Map<string, string> {
  return new Map(Object.entries(isPlain(members) ? members : {}).map(([key, text]) => [key, String(text)]));
}

/** By fingerprint, the one name that has it. Where several do, nothing tells them apart. */
function soleOwners(parts: Iterable<[name: string, fingerprint: string]>): Map<string, string | undefined> {
  const owners = new Map<string, string | undefined>();
  for (const [name, fingerprint] of parts) owners.set(fingerprint, owners.has(fingerprint) ? undefined : name);
  return owners;
}

/**
 * The key of each part of one `kind`, given its name and fingerprint. A known name keeps its key, and a new one takes
 * that of a part which has gone and had the same contents. Names and keys here lack the `KIND/` that memory has.
 */
export function keysOf(kind: string, parts: ReadonlyMap<string, string>, memory: PartMemory): Map<string, string> {
  const bare = (name: string): string => name.slice(kind.length + 1);
  const renamed = textsIn(memory.renamed);
  const keys = new Map<string, string>();
  const gone = new Map<string, string>();
  for (const [key, fingerprint] of textsIn(memory.fingerprints)) {
    if (!key.startsWith(`${kind}/`)) continue;
    const name = bare(renamed.get(key) ?? key);
    if (parts.has(name)) keys.set(name, bare(key));
    else gone.set(bare(key), fingerprint);
  }
  const left = soleOwners(gone);
  for (const [fingerprint, name] of soleOwners([...parts].filter(([name]) => !keys.has(name)))) {
    const key = left.get(fingerprint);
    if (name !== undefined && key !== undefined) keys.set(name, key);
  }
  const taken = new Set(keys.values());
  for (const name of [...parts.keys()].filter((name) => !keys.has(name)).sort()) {
    // A renamed part may still have this name as its key.
    let key = name;
    for (let count = 2; taken.has(key) || (key !== name && parts.has(key)); count++) key = `${name} ${count}`;
    keys.set(name, key);
    taken.add(key);
  }
  return keys;
}

export function memoryOf(parts: Readonly<Record<string, { label?: string; fingerprint?: string }>>): PartMemory {
  const memory: PartMemory = {};
  for (const key of Object.keys(parts).sort()) {
    const { label = key, fingerprint } = parts[key];
    if (fingerprint === undefined) continue;
    memory.fingerprints ??= {};
    memory.fingerprints[key] = fingerprint;
    if (label === key) continue;
    memory.renamed ??= {};
    memory.renamed[key] = label;
  }
  return memory;
}
