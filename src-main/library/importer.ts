import type { AssetKind, AssetRef } from "../../engine/core/assets.ts";
import type { Problem } from "../../engine/core/problem.ts";
import type { Plain } from "../../engine/core/values.ts";

export interface ImportJob {
  path: string;
  bytes: Uint8Array;
  /** From the `.meta`, with defaults left out. */
  settings: Plain;
  /** Reads another file of the project. The import is done again when that file changes, appears or goes. */
  readSide(path: string): Promise<Uint8Array | undefined>;
  /** Where a reference leads now. The import is done again when that changes. */
  pathOf(ref: AssetRef): string | undefined;
  /** A reference to one of the parts that this import returns. */
  refToPart(name: string): AssetRef;
}

export interface ImportedAsset {
  data?: unknown;
  /** Bulk bytes, which become the entry's `file`. */
  payload?: { bytes: Uint8Array; extension: string };
  /** By default, the references in `data`. */
  uses?: readonly AssetRef[];
  components?: readonly string[];
}

export interface ImportResult extends ImportedAsset {
  /** By name. A name must stay the same when the file is exported again, since the id follows it. */
  parts?: Record<string, ImportedAsset & { kind: AssetKind }>;
  info?: Plain;
  problems?: Problem[];
}

export interface Importer {
  /** In lower case, without the dot. */
  extensions: readonly string[];
  kind: AssetKind;
  /** Change it when the same file would give another result, so that caches are rebuilt. */
  version: number | string;
  /** Throws if the file is unusable. */
  run(job: ImportJob): ImportResult | Promise<ImportResult>;
}
