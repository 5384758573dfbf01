import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { writeFile } from "atomically";
import { hashOf, unlessMissing } from "../project/files.ts";
import type { Lookup } from "./file-index.ts";
import type { LibraryFile } from "./types.ts";

/** An import's result, and all that it was made from. */
export interface CacheRecord {
  file: LibraryFile;
  /** Covers the id, the settings and the importer's version. */
  recipe: string;
  /** The stamp and hash of the file itself and of each side file. Empty for one that was missing. */
  inputs: Record<string, { stamp: string; hash: string }>;
  lookups: [Lookup, string | null][];
}

const PAYLOAD_NAME = /^[\da-f]{24}\.\w+$/;

/** The `library/` folder. Anything in it may vanish or be damaged, and is then made again. */
export class Cache {
  constructor(private readonly folder: string) {}

  async readRecords(): Promise<Map<string, CacheRecord>> {
    try {
      const records: CacheRecord[] = JSON.parse(await readFile(join(this.folder, "index.json"), "utf8"));
      return new Map(records.map((record) => [record.file.path, { ...record, file: asCached(record.file) }]));
    } catch {
      return new Map();
    }
  }

  writeRecords(records: Iterable<CacheRecord>): Promise<void> {
    return writeFile(join(this.folder, "index.json"), JSON.stringify([...records]), { fsync: false });
  }

  async payloadNames(): Promise<Set<string>> {
    return new Set(await unlessMissing(readdir(join(this.folder, "files"))));
  }

  async writePayload(bytes: Uint8Array, extension: string): Promise<string> {
    const name = `${hashOf(bytes)}.${extension}`;
    await writeFile(join(this.folder, "files", name), bytes, { fsync: false });
    return name;
  }

  async readPayload(name: string): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = PAYLOAD_NAME.test(name) && (await unlessMissing(readFile(join(this.folder, "files", name))));
    if (!bytes || !name.startsWith(hashOf(bytes))) throw new Error("The import cache is damaged. Delete library/.");
    return new Uint8Array(bytes);
  }
}

function asCached(file: LibraryFile): LibraryFile {
  return file.status === "imported" ? { ...file, status: "cached" } : file;
}
