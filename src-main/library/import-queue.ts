import type { Lanes } from "./lanes.ts";
import type { ImportProgress } from "./types.ts";

export type PathTest = (path: string) => boolean;

interface Entry {
  lanes: Lanes;
  task(): Promise<void>;
  stopping: AbortController;
  done: Promise<void>;
}

/** The imports that threads are doing or have yet to do, and those that the user has stopped. */
export class ImportQueue {
  readonly #entries = new Map<string, Entry>();
  /** By path, the version that was stopped. */
  readonly #stopped = new Map<string, string>();
  #doneCount = 0;

  constructor(private readonly onDone: () => void) {}

  get isIdle(): boolean {
    return this.#entries.size === 0;
  }

  /** The files whose import, if they have one, is out of date. */
  get pending(): string[] {
    return [...this.#entries.keys(), ...this.#stopped.keys()];
  }

  get progress(): ImportProgress | undefined {
    const [[path], [stopped]] = [this.#entries.keys(), this.#stopped.keys()];
    if (path) return { done: this.#doneCount, total: this.#doneCount + this.#entries.size, path };
    return stopped ? { done: 0, total: this.#stopped.size, path: stopped, isStopped: true } : undefined;
  }

  has(path: string): boolean {
    return this.#entries.has(path);
  }

  /** `version` changes with the file and its settings. Does nothing if that very version was stopped. */
  add(path: string, version: string, lanes: Lanes, work: (signal: AbortSignal) => Promise<void>): void {
    if (this.#stopped.get(path) === version) return;
    this.#stopped.delete(path);
    const stopping = new AbortController();
    const task = (): Promise<void> => work(stopping.signal);
    const done = lanes.run(task).finally(() => {
      this.#entries.delete(path);
      if (stopping.signal.aborted) this.#stopped.set(path, version);
      this.#doneCount = this.isIdle ? 0 : this.#doneCount + 1;
      this.onDone();
    });
    this.#entries.set(path, { lanes, task, stopping, done });
  }

  /** The wanted imports go ahead of the others. */
  async finish(isWanted: PathTest): Promise<void> {
    const wanted = [...this.#entries].flatMap(([path, entry]) => (isWanted(path) ? entry : []));
    for (const lanes of new Set(wanted.map((entry) => entry.lanes))) lanes.hurry(wanted.map(({ task }) => task));
    await Promise.all(wanted.map(({ done }) => done));
  }

  async stop(isStopped: PathTest): Promise<void> {
    for (const [path, { stopping }] of this.#entries) if (isStopped(path)) stopping.abort();
    await this.finish(isStopped);
  }

  /** Forgets that a file was stopped. */
  release(path: string): void {
    this.#stopped.delete(path);
  }
}
