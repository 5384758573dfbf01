import { Catalog } from "../../engine/core/assets.ts";
import { builtinEntries } from "../../engine/render/builtins.ts";
import type { LibraryEntry, LibraryFile } from "./types.ts";

/** Every asset that a reference in the project can mean. */
export function catalogOf(files: readonly LibraryFile[]): Catalog<LibraryEntry> {
  const builtins = builtinEntries().map((entry) => ({ ...entry, uses: [] }));
  return new Catalog([...builtins, ...files.flatMap((file) => file.assets)]);
}
