// What stands for a file that has no import of its own to show.

import type { Problem } from "../../engine/core/problem.ts";
import type { CacheRecord } from "./cache.ts";
import type { Meta } from "./identity/meta.ts";
import { importerFor } from "./importers/index.ts";
import type { LibraryFile } from "./types.ts";

/** `problem` is that of its `.meta`. The settings may be newer than the record. */
export function shownFile(path: string, meta?: Meta, record?: CacheRecord, problem?: Problem): LibraryFile {
  const { id = "", settings = {} } = meta ?? {};
  const waiting = { path, id, status: "waiting", hash: "", size: 0, assets: [], problems: [] } as const;
  const file = { ...(record?.file ?? { ...waiting, kind: importerFor(path).kind }), settings };
  return problem ? { ...file, status: "failed", problems: [problem, ...file.problems] } : file;
}

/** A moved file's old import, which keeps it on screen until the new one is done. */
export function movedRecord(record: CacheRecord, path: string): CacheRecord {
  const { file } = record;
  const assets = file.assets.map((entry) => ({ ...entry, path: path + entry.path.slice(file.path.length) }));
  return { ...record, recipe: "", inputs: {}, file: { ...file, path, assets, problems: [] } };
}

export function asCached(record: CacheRecord): CacheRecord {
  return record.file.status === "imported" ? { ...record, file: { ...record.file, status: "cached" } } : record;
}
