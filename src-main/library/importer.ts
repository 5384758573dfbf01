import type { AssetKind, AssetRef } from "../../engine/core/assets.ts";
import type { Fields } from "../../engine/core/field.ts";
import type { Problem } from "../../engine/core/problem.ts";
import type { Plain } from "../../engine/core/values.ts";
import type { PartMemory } from "./identity/part-keys.ts";

export interface ImportJob {
  path: string;
  bytes: Uint8Array;
  /** From the `.meta`, with defaults left out. */
  settings: Plain;
  /** From the `.meta` too, for `keysOf`. */
  memory: PartMemory;
  /** Reads another file of the project. The import is done again when that file changes, appears or goes. */
  readSide(path: string): Promise<Uint8Array | undefined>;
  /** Where a reference leads now. The import is done again when that changes. */
  pathOf(ref: AssetRef): string | undefined;
  /**
   * The path of the project file that a name inside this file means, however it is spelt: quoted, percent-encoded,
   * with backslashes, in the wrong case, or as another machine's absolute path. Of several, the nearest wins.
   * `nearby` looks loosely only in this file's folder and below. The import is done again when the answer changes.
   */
  findFile(name: string, nearby?: "nearby"): string | undefined;
  /** A reference to one of the parts that this import returns. */
  refToPart(key: string, label?: string): AssetRef;
}

export interface ImportedAsset {
  data?: unknown;
  /** Bulk bytes, which become the entry's `file`. */
  payload?: { bytes: Uint8Array; extension: string };
  /** A small PNG for the editor. */
  thumbnail?: Uint8Array;
  /** By default, the references in `data`. */
  uses?: readonly AssetRef[];
  components?: readonly string[];
}

export interface ImportedPart extends ImportedAsset {
  kind: AssetKind;
  /** Ends its path in place of its key, which then decides only its id. */
  label?: string;
  /** Of its contents without its name, so that the next import knows it under another. */
  fingerprint?: string;
}

export interface ImportResult extends ImportedAsset {
  /** In place of the importer's, where the contents decide what the file is. */
  kind?: AssetKind;
  /** By key. A key must stay the same when the file is exported again, since the id follows it. */
  parts?: Record<string, ImportedPart>;
  info?: Plain;
  problems?: Problem[];
}

export interface Importer {
  /** In lower case, without the dot. */
  extensions: readonly string[];
  kind: AssetKind;
  /** Change it when the same file would give another result, so that caches are rebuilt. */
  version: number | string;
  /** What the `.meta` may set, and the Inspector shows. Read them with `runningValues(settings, job.settings)`. */
  settings?: Fields;
  /** Throws if the file is unusable. */
  run(job: ImportJob): ImportResult | Promise<ImportResult>;
}
