import type { Problem } from "../../engine/core/problem.ts";
import { Signal } from "../../engine/core/signal.ts";
import { isEqual } from "../../engine/document/equal.ts";
import { hashOf } from "../project/files.ts";
import type { Overlay } from "../project/overlay.ts";
import type { Project } from "../project/project.ts";
import { Cache, type CacheRecord } from "./cache.ts";
import { FileIndex } from "./file-index.ts";
import { importFile, recipeOf, type Surroundings } from "./import-file.ts";
import { importerFor } from "./importers/index.ts";
import { type Meta, settleMetas } from "./meta.ts";
import { scan } from "./scan.ts";
import type { LibraryFile, LibraryUpdate } from "./types.ts";

function unreadable(path: string, problem: Problem): LibraryFile {
  return { path, id: "", kind: importerFor(path).kind, status: "failed", hash: "", assets: [], problems: [problem] };
}

/** Keeps `.meta` files and `library/` in step with `assets/`. */
export class Library {
  readonly changed = new Signal<[LibraryUpdate]>();
  readonly cache: Cache;
  files: readonly LibraryFile[] = [];
  folders: readonly string[] = [];
  #records: Map<string, CacheRecord> | undefined;
  #metas = new Map<string, Meta>();
  #stamps = new Map<string, string>();
  #index = new FileIndex([]);
  #running: Promise<unknown> = Promise.resolve();
  #waiting: Promise<void> | undefined;

  constructor(readonly project: Project) {
    this.cache = new Cache(project.libraryFolder);
  }

  /** Resolves once everything that was on disk at the call is imported. Calls made during a run share the next. */
  refresh(): Promise<void> {
    this.#waiting ??= this.#running.then(() => {
      this.#waiting = undefined;
      return this.#refresh();
    });
    this.#running = this.#waiting.catch(() => undefined);
    return this.#waiting;
  }

  /** The files as they would import if all unsaved work were saved. */
  filesUnder(overlay: Overlay): Promise<LibraryFile[]> {
    const around = this.#surroundings((path) => overlay.read(path));
    const files = this.files.map(async (file) => {
      const inputs = Object.keys(this.#records?.get(file.path)?.inputs ?? {});
      const meta = this.#metas.get(file.path);
      return meta && inputs.some((path) => overlay.has(path)) ? (await importFile(meta, around)).file : file;
    });
    return Promise.all(files);
  }

  #surroundings(read: Surroundings["read"]): Surroundings {
    return {
      cache: this.cache,
      read,
      stampOf: (path) => this.#stamps.get(path) ?? "",
      index: this.#index,
    };
  }

  async #isFresh(record: CacheRecord, meta: Meta, around: Surroundings, payloads: Set<string>): Promise<boolean> {
    if (record.recipe !== recipeOf(meta)) return false;
    if (record.file.assets.some(({ file }) => file && !payloads.has(file))) return false;
    if (record.lookups.some(([ref, path]) => (around.index.answer(ref) ?? null) !== path)) return false;
    for (const [path, input] of Object.entries(record.inputs)) {
      if (input.stamp === around.stampOf(path)) continue;
      const bytes = await around.read(path).catch(() => undefined);
      if ((bytes ? hashOf(bytes) : "") !== input.hash) return false;
      input.stamp = around.stampOf(path);
    }
    return true;
  }

  async #refresh(): Promise<void> {
    const { stamps, folders } = await scan(this.project.assetsFolder);
    const known = this.#records ?? (await this.cache.readRecords());
    const paths = [...stamps.keys()].filter((path) => !path.endsWith(".meta")).sort();
    const settled = await settleMetas(this.project, paths);
    const payloads = await this.cache.payloadNames();
    this.#stamps = stamps;
    this.#metas = new Map([...settled].filter((pair): pair is [string, Meta] => "id" in pair[1]));
    this.#index = new FileIndex(paths.map((path) => [path, this.#metas.get(path)?.id ?? ""]));

    const around = this.#surroundings((path) => this.project.read(path));
    const records = new Map<string, CacheRecord>();
    for (const [path, meta] of this.#metas) {
      const record = known.get(path);
      const isFresh = record && (await this.#isFresh(record, meta, around, payloads));
      records.set(path, isFresh ? record : await importFile(meta, around));
    }
    const before = new Set(this.files);
    const removedPaths = this.files.map(({ path }) => path).filter((path) => !settled.has(path));
    const foldersChanged = !isEqual(folders, this.folders);
    this.#records = records;
    this.folders = folders;
    this.files = paths.map((path) => records.get(path)?.file ?? unreadable(path, settled.get(path) as Problem));
    const files = this.files.filter((file) => !before.has(file));
    if (files.length + removedPaths.length === 0 && !foldersChanged) return;
    this.changed.emit({ files, removedPaths, folders });
    await this.cache.writeRecords(records.values());
  }
}
