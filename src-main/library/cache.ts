import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeFile } from "atomically";
import { hashAside, hashOf, unlessMissing } from "../project/files.ts";
import type { Project } from "../project/project.ts";
import type { Lookup } from "./file-index.ts";
import type { PartMemory } from "./identity/part-keys.ts";
import type { Sighting } from "./identity/survey.ts";
import { readStamp, stampOfFile } from "./scan.ts";
import type { LibraryFile } from "./types.ts";

/** An import's result, and all that it was made from. */
export interface CacheRecord {
  file: LibraryFile;
  /** Covers the id, the settings, renamed parts and the importer's version. Empty if the import should be tried again. */
  recipe: string;
  /** The stamp and hash of the file itself and of each side file. Empty for one that was missing. */
  inputs: Record<string, { stamp: string; hash: string }>;
  lookups: [Lookup, string | null][];
  /** The stamp that each of its payloads had when it was last known to be whole. */
  payloads: Record<string, string>;
  isBinary?: boolean;
  memory?: PartMemory;
}

export interface CacheIndex {
  records: CacheRecord[];
  seen: [string, Sighting][];
}

const FORMAT = 2;
const PAYLOAD_NAME = /^[\da-f]{24}\.\w+$/;
/** Another process, or another branch, may still want what was written lately. */
const KEEP_UNUSED_MS = 24 * 60 * 60 * 1000;

/** The `library/` folder. Anything in it may vanish or be damaged, and is then made again. */
export class Cache {
  readonly #index: string;
  readonly #files: string;

  constructor(
    private readonly project: Project,
    /** Imports again whatever has this payload. */
    private readonly repair?: (name: string) => Promise<void>,
  ) {
    this.#index = join(project.libraryFolder, "index");
    this.#files = join(project.libraryFolder, "files");
  }

  /** Its first line vouches for the rest. */
  async readIndex(): Promise<CacheIndex> {
    const [seal, json = ""] = (await readFile(this.#index, "utf8").catch(() => "")).split("\n");
    return seal === `${FORMAT} ${hashOf(json)}` ? JSON.parse(json) : { records: [], seen: [] };
  }

  writeIndex(index: CacheIndex): Promise<void> {
    this.project.refuseIfGone();
    const json = JSON.stringify(index);
    return writeFile(this.#index, `${FORMAT} ${hashOf(json)}\n${json}`, { fsync: false });
  }

  /** A payload is named by its hash, so two processes that write one never disagree. */
  writePayload(bytes: Uint8Array, extension: string, hash = hashOf(bytes)): { name: string; stamp: string } {
    const name = `${hash}.${extension}`;
    const unfinished = join(this.#files, `${randomUUID()}.tmp`);
    this.project.refuseIfGone();
    mkdirSync(this.#files, { recursive: true });
    try {
      writeFileSync(unfinished, bytes);
      renameSync(unfinished, join(this.#files, name));
    } catch (error) {
      // On a full disk, it would hold the last space that a save needs.
      rmSync(unfinished, { force: true });
      throw error;
    }
    return { name, stamp: stampOfFile(join(this.#files, name)) };
  }

  async readPayload(name: string): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = (await this.#readWhole(name)) ?? (await this.repair?.(name).then(() => this.#readWhole(name)));
    if (!bytes) throw new Error(`The import cache has no ${name}. Its asset has changed or gone.`);
    return new Uint8Array(bytes);
  }

  /** Reads only those that have been touched, and notes their new stamps. */
  async areWhole(payloads: CacheRecord["payloads"]): Promise<boolean> {
    for (const name in payloads) {
      const stamp = stampOfFile(join(this.#files, name));
      if (stamp !== payloads[name] && !(await this.#readWhole(name))) return false;
      payloads[name] = stamp;
    }
    return true;
  }

  async prune(used: ReadonlySet<string>): Promise<void> {
    for (const name of (await unlessMissing(readdir(this.#files))) ?? []) {
      const file = join(this.#files, name);
      if (used.has(name) || !(PAYLOAD_NAME.test(name) || /^[\da-f-]{36}\.tmp$/.test(name))) continue;
      if (Date.now() - readStamp(stampOfFile(file)).modified > KEEP_UNUSED_MS) await rm(file, { force: true });
    }
  }

  async #readWhole(name: string): Promise<Buffer | undefined> {
    const bytes = PAYLOAD_NAME.test(name) ? await unlessMissing(readFile(join(this.#files, name))) : undefined;
    return bytes && name.startsWith(await hashAside(bytes)) ? bytes : undefined;
  }
}
