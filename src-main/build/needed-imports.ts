// A build waits only for the imports that it holds.

import type { AssetRef, Catalog } from "../../engine/core/assets.ts";
import { FileError } from "../../engine/core/problem.ts";
import { catalogOf } from "../library/catalog.ts";
import { scriptInfoOf } from "../library/importers/script.ts";
import type { Library } from "../library/library.ts";
import type { LibraryEntry, LibraryFile } from "../library/types.ts";
import type { Overlay } from "../project/overlay.ts";
import { type Reached, type Roots, reachOf } from "./reach.ts";

/** A name with a `#` may be a file's, or that of a part of the file before it. */
function ownersOf(name = ""): string[] {
  return name.split("#").map((_, at, pieces) =>
    pieces
      .slice(0, at + 1)
      .join("#")
      .normalize(),
  );
}

/** Which of the files that are still to be imported a build would reach, or may. */
function neededAmong(pending: readonly LibraryFile[], reached: Reached, roots: Roots): string[] {
  if (pending.length === 0) return [];
  const entries = [...reached.keys()];
  const refs = [
    ...roots.named,
    ...roots.also,
    ...(roots.icon ? [roots.icon] : []),
    ...entries.flatMap(({ id, uses }) => [{ asset: id }, ...uses]),
  ];
  const named = new Set(refs.flatMap(({ asset, path }: AssetRef) => [...ownersOf(asset), ...ownersOf(path)]));
  // What parts a file has is not yet known, so all that counts of a pattern is how it begins.
  const starts = entries
    .flatMap((entry) => scriptInfoOf(entry)?.patterns ?? [])
    .map((pattern) => new RegExp(pattern.split(/\.\*|#/)[0]));
  return pending
    .filter(({ id, path }) => {
      const name = path.normalize();
      return named.has(id) || named.has(name) || roots.isListed(path) || starts.some((start) => start.test(name));
    })
    .map(({ path }) => path);
}

/** Each import may show that more are needed, as a model does for its materials' textures. */
export async function importWhatIsReached(
  library: Library,
  overlay: Overlay,
  roots: Roots,
): Promise<{ files: LibraryFile[]; catalog: Catalog<LibraryEntry>; reached: Reached }> {
  for (const asked = new Set<string>(); ; ) {
    const { pending } = library;
    const files = await library.filesUnder(overlay);
    const catalog = catalogOf(files);
    const reached = reachOf(catalog, roots);
    const needed = new Set(neededAmong(pending, reached, roots));
    if (needed.size === 0) return { files, catalog, reached };
    const cancelled = pending.find(({ path }) => needed.has(path) && asked.has(path));
    if (cancelled && library.progress?.isStopped) throw new FileError(cancelled.path, "Its import was cancelled.");
    for (const path of needed) asked.add(path);
    await library.resume((path) => needed.has(path));
  }
}
