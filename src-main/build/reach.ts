import type { AssetRef, Catalog } from "../../engine/core/assets.ts";
import { scriptInfoOf } from "../library/importers/script.ts";
import type { LibraryEntry } from "../library/types.ts";

/** Each asset that a build holds, with the reason. */
export type Reached = Map<LibraryEntry, string>;

/** Where a build starts from. */
export interface Roots {
  scene: AssetRef | null;
  isListed(path: string): boolean;
  /** In the project settings. */
  named: readonly AssetRef[];
  also: readonly AssetRef[];
  /** Needed to build, but not among the game's assets. */
  icon: AssetRef | null;
}

/** The roots, and all that they use or that their scripts may load, however indirectly. */
export function reachOf(catalog: Catalog<LibraryEntry>, roots: Roots): Reached {
  const reached: Reached = new Map();
  const all = catalog.entries;
  const add = (entry: LibraryEntry | undefined, reason: string): void => {
    if (entry && !reached.has(entry)) reached.set(entry, reason);
  };
  add(catalog.find(roots.scene), "The first scene");
  for (const ref of roots.named) add(catalog.find(ref), "Named in the project settings");
  for (const entry of all) if (roots.isListed(entry.path)) add(entry, 'Listed under "include"');
  for (const ref of roots.also) add(catalog.find(ref), "Asked for");
  for (const entry of reached.keys()) {
    for (const ref of entry.uses) add(catalog.find(ref), `Used by ${entry.path}`);
    for (const pattern of scriptInfoOf(entry)?.patterns ?? []) {
      const matcher = new RegExp(pattern);
      for (const other of all) {
        if (other.kind !== "script" && matcher.test(other.path.normalize())) add(other, `${entry.path} may load it`);
      }
    }
  }
  return reached;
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
