import type { AssetEntry } from "../core/assets.ts";
import { BUILTIN_PROGRAMS } from "../shader/builtin-programs.ts";
import { SHAPES } from "./shapes.ts";

/** The assets that every project has. Their ids are also their paths. */
export function builtinEntries(): AssetEntry[] {
  return [
    ...Object.keys(SHAPES).map((id): AssetEntry => ({ id, path: id, kind: "mesh" })),
    ...Object.entries(BUILTIN_PROGRAMS).map(
      ([id, make]): AssetEntry => ({ id, path: id, kind: "program", data: make() }),
    ),
  ];
}
