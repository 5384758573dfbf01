import { posix } from "node:path";
import type { AssetRef } from "../../engine/core/assets.ts";

/** A question that an import asked about other files. It is asked again to learn whether the import still holds. */
export type Lookup = { ref: AssetRef } | { name: string; from: string; within: string };

function segmentsOf(path: string): string[] {
  return path.normalize().toLowerCase().split("/");
}

function sharedStart(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

/** The ways to read a name that some exporter wrote, the most literal first. */
function spellingsOf(name: string): string[] {
  const unquoted = name.trim().replace(/^(["'])(.*)\1$/, "$2");
  // URLSearchParams leaves a stray percent sign as it is, where decodeURIComponent throws.
  const decoded = new URLSearchParams(`n=${unquoted.replace(/[+&]/g, encodeURIComponent)}`).get("n") as string;
  return [name, unquoted, decoded].map((spelling) => spelling.replace(/[\\/]+/g, "/"));
}

/** Which files the project has, and their ids. It touches no disk, so no answer leads outside the project. */
export class FileIndex {
  readonly #paths: Set<string>;
  readonly #pathsById: Map<string, string>;
  #pathsByName: Map<string, string[]> | undefined;

  /** `files` must be sorted by path, so that ties always go the same way. */
  constructor(readonly files: readonly (readonly [path: string, id: string])[]) {
    this.#paths = new Set(files.map(([path]) => path));
    this.#pathsById = new Map(files.map(([path, id]) => [id, path]));
  }

  answer(lookup: Lookup): string | undefined {
    if ("name" in lookup) return this.#findLoosely(lookup.name, lookup.from, lookup.within);
    const find = (name = ""): string | undefined =>
      (name && this.#pathsById.get(name)) || (this.#paths.has(name) ? name : undefined);
    return find(lookup.ref.asset) ?? find(lookup.ref.path);
  }

  #named(name: string): string[] {
    if (!this.#pathsByName) {
      this.#pathsByName = new Map();
      for (const path of this.#paths) {
        const key = segmentsOf(path).at(-1) as string;
        if (!this.#pathsByName.get(key)?.push(path)) this.#pathsByName.set(key, [path]);
      }
    }
    return this.#pathsByName.get(name) ?? [];
  }

  #findLoosely(name: string, from: string, within: string): string | undefined {
    const spelt = spellingsOf(name).map((spelling) => posix.join(posix.dirname(from), spelling));
    const exact = spelt.find((path) => this.#paths.has(path));
    if (exact) return exact;
    const home = segmentsOf(from).slice(0, -1);
    for (const path of spelt) {
      const wanted = segmentsOf(path).reverse();
      const ranked = this.#named(wanted[0])
        .filter((candidate) => candidate.startsWith(within))
        .map((candidate) => {
          const segments = segmentsOf(candidate);
          const nearness = sharedStart(home, segments);
          const likeness = sharedStart(wanted, segments.toReversed());
          const isWhole = Number(likeness === wanted.length && likeness === segments.length);
          return { candidate, isWhole, nearness, likeness, depth: segments.length };
        })
        .sort(
          (a, b) => b.isWhole - a.isWhole || b.nearness - a.nearness || b.likeness - a.likeness || a.depth - b.depth,
        );
      if (ranked.length > 0) return ranked[0].candidate;
    }
    return undefined;
  }
}
