import type { Catalog } from "../../engine/core/assets.ts";
import { scriptInfoOf } from "../library/importers/script.ts";
import type { LibraryEntry } from "../library/types.ts";

/** Each asset that a build holds, with the reason. */
export type Reached = Map<LibraryEntry, string>;

/** Adds all that the entries use or that their scripts may load, however indirectly. */
export function extendReach(catalog: Catalog<LibraryEntry>, reached: Reached): void {
  const all = catalog.entries;
  const add = (entry: LibraryEntry | undefined, reason: string): void => {
    if (entry && !reached.has(entry)) reached.set(entry, reason);
  };
  for (const entry of reached.keys()) {
    for (const ref of entry.uses) add(catalog.find(ref), `Used by ${entry.path}`);
    for (const pattern of scriptInfoOf(entry)?.patterns ?? []) {
      const matcher = new RegExp(pattern);
      for (const other of all) {
        if (other.kind !== "script" && matcher.test(other.path.normalize())) add(other, `${entry.path} may load it`);
      }
    }
  }
}

/** The files that a scene needs to show. Sounds, other scenes and what scripts load can come later. */
export function firstFilesOf(catalog: Catalog<LibraryEntry>, scene: LibraryEntry): string[] {
  const needed = new Set([scene]);
  for (const { uses } of needed) {
    for (const ref of uses) {
      const entry = catalog.find(ref);
      if (entry && !["scene", "script", "sound"].includes(entry.kind)) needed.add(entry);
    }
  }
  return [...needed].flatMap(({ file }) => file ?? []);
}
