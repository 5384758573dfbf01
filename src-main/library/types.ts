import type { AssetEntry, AssetKind, AssetRef } from "../../engine/core/assets.ts";
import type { Problem } from "../../engine/core/problem.ts";
import type { Plain } from "../../engine/core/values.ts";

/** An asset with what the editor and the exporter need to know about it. */
export interface LibraryEntry extends AssetEntry {
  readonly uses: readonly AssetRef[];
  /** The name of a small PNG, where `file` is too large to stand for it. */
  readonly thumbnail?: string;
  /** The components that its entities have. */
  readonly components?: readonly string[];
}

/** What became of one file under `assets/`. */
export interface LibraryFile {
  readonly path: string;
  readonly id: string;
  readonly kind: AssetKind;
  readonly status: "waiting" | "imported" | "cached" | "failed";
  /** Of the file's bytes. */
  readonly hash: string;
  readonly size: number;
  /** From its `.meta`, with defaults left out. */
  readonly settings: Plain;
  /** The other files that its import read. */
  readonly sideFiles?: readonly string[];
  readonly info?: Plain;
  /** The file's own asset first, then its parts. */
  readonly assets: readonly LibraryEntry[];
  readonly problems: readonly Problem[];
}

export interface ImportProgress {
  done: number;
  total: number;
  /** One of the files being imported. */
  path: string;
  /** The user stopped them, and `total` are left. */
  isStopped?: boolean;
}

export interface LibraryUpdate {
  /** Grows with each update. */
  revision: number;
  progress?: ImportProgress;
  files: readonly LibraryFile[];
  removedPaths: readonly string[];
  folders: readonly string[];
}
