import type { Project } from "../project/project.ts";
import type { Cache, CacheRecord } from "./cache.ts";
import { contentOf } from "./content.ts";
import { FileIndex } from "./file-index.ts";
import type { Meta } from "./identity/meta.ts";
import { recipeOf, type Surroundings } from "./import-file.ts";

export type Listing = readonly (readonly [path: string, id: string, stamp: string])[];

/** The project as one scan found it. */
export class ProjectView implements Surroundings {
  readonly index: FileIndex;
  readonly #stamps: Map<string, string>;

  constructor(
    readonly project: Project,
    readonly cache: Cache,
    /** Sorted by path. */
    readonly listing: Listing,
    readonly read: Surroundings["read"] = (path) => project.read(path),
  ) {
    this.index = new FileIndex(listing.map(([path, id]) => [path, id]));
    this.#stamps = new Map(listing.map(([path, , stamp]) => [path, stamp]));
  }

  stampOf(path: string): string {
    return this.#stamps.get(path) ?? "";
  }

  /** Whether importing again would give the same record. A file that was only touched gets its new stamp noted. */
  async isFresh(record: CacheRecord, meta: Meta): Promise<boolean> {
    if (record.recipe !== recipeOf(meta)) return false;
    if (record.lookups.some(([lookup, path]) => (this.index.answer(lookup) ?? null) !== path)) return false;
    for (const [path, input] of Object.entries(record.inputs)) {
      const stamp = this.stampOf(path);
      if (input.stamp === stamp) continue;
      if (!input.hash || (await contentOf(this.project, path, stamp)).hash !== input.hash) return false;
      input.stamp = stamp;
    }
    return this.cache.areWhole(record.payloads);
  }
}
