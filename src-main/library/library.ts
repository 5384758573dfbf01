import { setImmediate } from "node:timers/promises";
import { isEqual } from "../../engine/core/equal.ts";
import type { Problem } from "../../engine/core/problem.ts";
import { Signal } from "../../engine/core/signal.ts";
import type { Plain } from "../../engine/core/values.ts";
import type { Overlay } from "../project/overlay.ts";
import type { Project } from "../project/project.ts";
import { Cache, type CacheRecord } from "./cache.ts";
import { Identities, orphansIn } from "./identity/identities.ts";
import { type Meta, withImportFacts } from "./identity/meta.ts";
import type { Survey } from "./identity/survey.ts";
import { importFile, recipeOf } from "./import-file.ts";
import { ImportQueue, type PathTest } from "./import-queue.ts";
import { isMedia } from "./kinds.ts";
import { Lanes } from "./lanes.ts";
import { readStamp } from "./scan.ts";
import { asCached, movedRecord, shownFile } from "./shown-file.ts";
import type { ImportProgress, LibraryFile, LibraryUpdate } from "./types.ts";
import { UnfinishedFiles } from "./unfinished.ts";
import { ProjectView } from "./view.ts";
import { documentWorkers, type ImportWorkers, mediaWorkers } from "./workers.ts";

/** Up to this size, handing a document to a thread costs more than importing it. */
const SMALL_BYTES = 64 * 1024;
const PUBLISH_MS = 150;
/** So that a long import that is cut short need not start over. */
const SAVE_MS = 5000;

/** Keeps `.meta` files and `library/` in step with `assets/`. */
export class Library {
  readonly changed = new Signal<[LibraryUpdate]>();
  /** Work that nobody was waiting for went wrong. */
  readonly failed = new Signal<[unknown]>();
  readonly cache: Cache;
  readonly #unfinished = new UnfinishedFiles();
  files: readonly LibraryFile[] = [];
  /** Those of `files` that are waiting, or whose import is out of date. */
  pending: readonly LibraryFile[] = [];
  folders: readonly string[] = [];
  /** Counts the updates. */
  revision = 0;
  progress: ImportProgress | undefined;
  /** An editor is open on it, so even a short import must not hold up the main thread. */
  isWatched = false;
  #records = new Map<string, CacheRecord>();
  #identities: Identities | undefined;
  #survey: Survey | undefined;
  #view: ProjectView;
  /** Surveys and saves take turns. */
  readonly #turns = new Lanes(1);
  #nextLook: { done: Promise<void>; wanted: PathTest[] } | undefined;
  readonly #queue = new ImportQueue(() => this.#afterImport());
  #publishing: NodeJS.Timeout | undefined;
  #lookingAgain: NodeJS.Timeout | undefined;
  #unsavedSince: number | undefined;
  #isClosed = false;

  constructor(readonly project: Project) {
    this.cache = new Cache(project, (name) => this.resume((path) => name in (this.#records.get(path)?.payloads ?? {})));
    this.#view = new ProjectView(project, this.cache, []);
  }

  /** Warnings for `.meta` files that have lost their assets. */
  get orphans(): Problem[] {
    return this.#survey ? orphansIn(this.#survey) : [];
  }

  /** Resolves once the wanted files, as they were on disk at the call, are imported. The others may take longer. */
  async refresh(isWanted: PathTest = () => true): Promise<void> {
    await this.#look(isWanted);
    await this.#finish(isWanted);
  }

  /** Starts on every file, even one that is newly written, and waits only for documents and code. */
  async refreshDocuments(): Promise<void> {
    await this.#look(() => true);
    await this.#finish((path) => !isMedia(path));
  }

  /** Stops the imports of media. Each stays stopped until its file or settings change, or it is resumed. */
  cancel(): Promise<void> {
    return this.#queue.stop(isMedia);
  }

  /** As `refresh`, even for files whose import was cancelled. */
  resume(isWanted: PathTest = () => true): Promise<void> {
    for (const path of this.#queue.pending) if (isWanted(path)) this.#queue.release(path);
    return this.refresh(isWanted);
  }

  /** Starts on whatever has changed, apart from files that seem to be still being written. */
  notice(): Promise<void> {
    return this.refresh(() => false);
  }

  /** Changes import settings, without waiting for the imports that follow. */
  async editSettings(paths: readonly string[], change: (settings: Plain, path: string) => Plain): Promise<void> {
    await this.notice();
    await this.#identities?.edit(paths, (meta) => ({ ...meta, settings: change(meta.settings, meta.path) }));
    await this.notice();
  }

  /** The files as they would import if all unsaved work were saved. */
  filesUnder(overlay: Overlay): Promise<LibraryFile[]> {
    const view = new ProjectView(this.project, this.cache, this.#view.listing, (path) => overlay.read(path));
    const files = this.files.map(async (file) => {
      const inputs = Object.keys(this.#records.get(file.path)?.inputs ?? {});
      const meta = this.#survey?.metas.get(file.path);
      return meta && inputs.some((path) => overlay.has(path)) ? (await importFile(meta, view)).file : file;
    });
    return Promise.all(files);
  }

  /** Drops the imports that are not done. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#lookingAgain);
    await this.#queue.stop(() => true);
    await this.#save();
  }

  async #finish(isWanted: PathTest): Promise<void> {
    await this.#queue.finish(isWanted);
    this.#publish();
    if (this.#queue.isIdle) await this.#save();
  }

  /** Calls made while one look is under way share the next. */
  #look(isWanted: PathTest): Promise<void> {
    if (!this.#nextLook) {
      const wanted: PathTest[] = [];
      const done = this.#turns.run(async () => {
        await setImmediate();
        this.#nextLook = undefined;
        clearTimeout(this.#lookingAgain);
        await this.#catchUp(this.#unfinished.look((path) => !wanted.some((wants) => wants(path))));
        const { wait } = this.#unfinished;
        if (wait === undefined || !this.isWatched || this.#isClosed) return;
        this.#lookingAgain = setTimeout(() => this.notice().catch((error) => this.failed.emit(error)), wait);
      });
      this.#nextLook = { done, wanted };
    }
    this.#nextLook.wanted.push(isWanted);
    return this.#nextLook.done;
  }

  async #load(): Promise<Identities> {
    const { records, seen } = await this.cache.readIndex();
    this.#records = new Map(records.map((record) => [record.file.path, asCached(record)]));
    await this.cache.prune(new Set(records.flatMap(({ payloads }) => Object.keys(payloads))));
    return new Identities(this.project, new Map(seen));
  }

  async #catchUp(isUnfinished: (path: string, stamp: string) => boolean): Promise<void> {
    // What was last seen stays on show, and nothing is written where the project used to be.
    this.project.refuseIfGone();
    this.#identities ??= await this.#load();
    const survey = await this.#identities.settle(isUnfinished);
    const { paths, metas, stamps } = survey;
    const listing = paths.map((path) => [path, metas.get(path)?.id ?? "", stamps.get(path) as string] as const);
    if (!isEqual(listing, this.#view.listing)) this.#view = new ProjectView(this.project, this.cache, listing);
    const view = this.#view;
    this.#survey = survey;
    this.#keepRecordsOf(metas);
    for (const path of this.#queue.pending) if (!metas.has(path)) this.#queue.release(path);

    const small: Meta[] = [];
    for (const [path, meta] of metas) {
      if (this.#queue.has(path)) continue;
      const record = this.#records.get(path);
      const inputs = [path, ...Object.keys(record?.inputs ?? {})];
      if (inputs.some((input) => isUnfinished(input, view.stampOf(input)))) continue;
      const stamp = record?.inputs[path]?.stamp;
      if (record && (await view.isFresh(record, meta))) {
        if (record.inputs[path].stamp !== stamp) this.#keep(record);
        this.#queue.release(path);
        continue;
      }
      const workers = this.#workersFor(path);
      const version = recipeOf(meta) + view.stampOf(path);
      if (workers) this.#queue.add(path, version, workers.lanes, (stop) => this.#importAside(path, workers, stop));
      else small.push(meta);
    }
    for (const meta of small) this.#keep(await importFile(meta, view));
  }

  #keepRecordsOf(metas: ReadonlyMap<string, Meta>): void {
    const before = this.#records;
    const byId = new Map([...before.values()].map((record) => [record.file.id, record]));
    this.#records = new Map();
    for (const [path, { id }] of metas) {
      const record = byId.get(id);
      if (record) this.#records.set(path, record.file.path === path ? record : movedRecord(record, path));
    }
    if (this.#records.size !== before.size) this.#unsavedSince ??= Date.now();
  }

  #workersFor(path: string): ImportWorkers | undefined {
    if (isMedia(path)) return mediaWorkers;
    const isSlow = readStamp(this.#view.stampOf(path)).size > SMALL_BYTES || path.endsWith(".program");
    return isSlow && this.isWatched ? documentWorkers : undefined;
  }

  async #importAside(path: string, workers: ImportWorkers, stop: AbortSignal): Promise<void> {
    let record: CacheRecord | undefined;
    // The file or its settings may change again during the import.
    for (let survey: Survey | undefined; survey !== this.#survey && !stop.aborted && !this.#isClosed; ) {
      survey = this.#survey;
      const meta = survey?.metas.get(path);
      if (!meta || (record && (await this.#view.isFresh(record, meta)))) continue;
      record = await workers.import(meta, this.#view, stop);
      if (!stop.aborted && this.#survey?.metas.get(path)?.id === meta.id) this.#keep(record);
    }
  }

  #afterImport(): void {
    const isLast = this.#queue.isIdle;
    if (isLast) this.#publish();
    else this.#publishing ??= setTimeout(() => this.#publish(), PUBLISH_MS);
    if (isLast || Date.now() - (this.#unsavedSince ?? Infinity) > SAVE_MS) {
      this.#save().catch((error) => this.failed.emit(error));
    }
  }

  #keep(record: CacheRecord): void {
    const { path } = record.file;
    const { stamp, hash } = record.inputs[path];
    this.#records.set(path, record);
    this.#unsavedSince ??= Date.now();
    this.#identities?.noteContent(path, stamp, hash);
  }

  #publish(): void {
    clearTimeout(this.#publishing);
    this.#publishing = undefined;
    if (!this.#survey) return;
    const { paths, metas, damaged, folders } = this.#survey;
    const before = new Map(this.files.map((file) => [file.path, file]));
    const files: LibraryFile[] = [];
    this.files = paths.map((path) => {
      const shown = before.get(path);
      const file = shownFile(path, metas.get(path), this.#records.get(path), damaged.get(path));
      before.delete(path);
      if (shown && isEqual(shown, file)) return shown;
      files.push(file);
      return file;
    });
    const { progress } = this.#queue;
    const pending = new Set(this.#queue.pending);
    this.pending = this.files.filter(({ path }) => pending.has(path));
    if (files.length + before.size === 0 && isEqual([folders, progress], [this.folders, this.progress])) return;
    Object.assign(this, { folders, progress });
    this.changed.emit({ files, removedPaths: [...before.keys()], folders, progress, revision: ++this.revision });
  }

  /** Writes what the imports have learnt into the `.meta` files and the cache's index. */
  #save(): Promise<void> {
    const isUnsaved = this.#unsavedSince !== undefined;
    this.#unsavedSince = undefined;
    return this.#turns.run(async () => {
      if (!isUnsaved || !this.#identities || !this.#survey) return;
      const { metas, damaged } = this.#survey;
      const update = (meta: Meta): Meta => {
        const record = this.#records.get(meta.path);
        // A .meta that has changed since, as by a pull, may know of renames that this import did not.
        return record?.recipe === recipeOf(meta) ? withImportFacts(meta, record) : meta;
      };
      const behind = [...metas.values()].filter((meta) => !damaged.has(meta.path) && update(meta) !== meta);
      // These facts are for convenience: a .meta that has gone meanwhile gets them after its next import.
      if (behind.length > 0)
        await this.#identities
          .edit(
            behind.map(({ path }) => path),
            update,
          )
          .catch(() => undefined);
      await this.cache.writeIndex({ records: [...this.#records.values()], seen: [...this.#identities.seen] });
    });
  }
}
