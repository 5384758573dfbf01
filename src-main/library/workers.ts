import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Tinypool } from "tinypool";
import { messageOf } from "../../engine/core/problem.ts";
import { INSTALLATION } from "../project/installation.ts";
import type { CacheRecord } from "./cache.ts";
import type { Meta } from "./identity/meta.ts";
import { failedRecord } from "./import-file.ts";
import type { WorkerJob } from "./import-worker.ts";
import { Lanes } from "./lanes.ts";
import { MAX_IMPORT_SECONDS } from "./limits.ts";
import type { ProjectView } from "./view.ts";

const WORKER_FILE = pathToFileURL(join(INSTALLATION, "dist", "main", "import-worker.js")).href;
const IDLE_MS = 120_000;
/** Each may hold a large model in memory. */
const MAX_THREADS = 8;

const listings = new WeakMap<ProjectView, WorkerJob["listing"]>();
let nextKey = 0;

function sharedListingOf(view: ProjectView): WorkerJob["listing"] {
  if (!listings.has(view)) {
    const json = JSON.stringify(view.listing);
    const bytes = new SharedArrayBuffer(Buffer.byteLength(json));
    Buffer.from(bytes).write(json);
    listings.set(view, { key: nextKey++, bytes });
  }
  return listings.get(view) as WorkerJob["listing"];
}

/** Threads that start when there is work. An import that hangs or runs out of memory takes only its own thread down. */
export class ImportWorkers {
  /** Take a lane before importing, so that a file waits here, where its time limit is not yet running. */
  readonly lanes: Lanes;
  #pool: Tinypool | undefined;

  constructor(private readonly threads: number) {
    // One job at work and one at hand, so that no thread waits for the main one.
    this.lanes = new Lanes(threads * 2);
  }

  async import(meta: Meta, view: ProjectView, stop: AbortSignal): Promise<CacheRecord> {
    this.#pool ??= new Tinypool({
      filename: WORKER_FILE,
      minThreads: 0,
      maxThreads: this.threads,
      idleTimeout: IDLE_MS,
    });
    const job: WorkerJob = { folder: view.project.folder, meta, listing: sharedListingOf(view) };
    const signal = AbortSignal.timeout(MAX_IMPORT_SECONDS * 1000);
    try {
      return await this.#pool.run(job, { signal: AbortSignal.any([signal, stop]) });
    } catch (error) {
      const cause = signal.aborted ? `it took more than ${MAX_IMPORT_SECONDS} seconds` : messageOf(error);
      const record = failedRecord(meta, view.stampOf(meta.path), `The import was stopped: ${cause}.`);
      return signal.aborted ? record : { ...record, recipe: "" };
    }
  }
}

export const mediaWorkers = new ImportWorkers(Math.min(availableParallelism(), MAX_THREADS));
/** Apart, so that a saved scene or shader never waits behind a thousand images. */
export const documentWorkers = new ImportWorkers(1);
