// Unsaved work, copied to the user's data folder so that it outlives a crash. A file for each document and page.

import { randomUUID } from "node:crypto";
import { readdir, readFile, rm, stat } from "node:fs/promises";
import { uptime } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { z } from "zod";
import { messageOf } from "../../engine/core/problem.ts";
import { hashOf, unlessMissing, writeAtomically } from "./files.ts";
import { userDataFolder } from "./preferences.ts";
import { isRunning } from "./processes.ts";

/** Each edit comes with what it replaced, so that it can be merged into a file that has changed since. */
export const unsavedWork = z.object({
  path: z.string(),
  /** The asset's id, which finds it after a move. */
  asset: z.string().optional(),
  text: z.string().optional(),
  base: z.string().optional(),
  change: z
    .array(z.object({ id: z.string(), before: z.unknown().optional(), after: z.unknown().optional() }))
    .optional(),
});

export type UnsavedWork = z.infer<typeof unsavedWork>;

export interface AbandonedWork {
  name: string;
  time: number;
  work: UnsavedWork;
}

/** Between two writes, so that a drag does not write sixty times a second. */
const REST_MS = 150;
const FILE_NAME = /^(\d+)_([\w-]+)_\w+\.json$/;

/** The pages of this process that still hold their work. */
const livePages = new Set<string>();

function isStillOpen(processId: number, page: string, time: number): boolean {
  if (processId === process.pid) return livePages.has(page);
  // Process ids start again when the computer does.
  return time >= Date.now() - uptime() * 1000 && isRunning(processId);
}

export class Journal {
  readonly #folder: string;
  readonly #waiting = new Map<string, () => UnsavedWork | undefined>();
  #page = randomUUID();
  #writing: Promise<void> | undefined;
  #current: Promise<unknown> = Promise.resolve();
  #hasFailed = false;

  constructor(
    projectFolder: string,
    private readonly report: (error: unknown) => void,
  ) {
    this.#folder = join(userDataFolder(), "recovery", hashOf(projectFolder));
  }

  /** `read` is called when the write happens. Undefined means that nothing is unsaved. */
  note(path: string, read: () => UnsavedWork | undefined): void {
    livePages.add(this.#page);
    this.#waiting.set(this.#fileFor(path), read);
    this.#writing ??= this.#write();
  }

  /** Writes what was noted for this path without waiting for its turn. */
  flush(path: string): Promise<unknown> {
    return this.#writeFile(this.#fileFor(path));
  }

  /** Resolves once all that was noted is on disk. What is noted later belongs to a new page. */
  async abandon(): Promise<void> {
    livePages.delete(this.#page);
    this.#page = randomUUID();
    await this.#writing;
  }

  /** The work that no open editor holds, oldest first. */
  async abandoned(): Promise<AbandonedWork[]> {
    const found: AbandonedWork[] = [];
    for (const name of (await unlessMissing(readdir(this.#folder))) ?? []) {
      const [, processId, page] = FILE_NAME.exec(name) ?? [];
      const file = join(this.#folder, name);
      const time = page && (await unlessMissing(stat(file)))?.mtimeMs;
      if (!time || isStillOpen(Number(processId), page, time)) continue;
      try {
        found.push({ name, time, work: unsavedWork.parse(JSON.parse(await readFile(file, "utf8"))) });
      } catch {
        this.report(new Error(`The recovery file ${file} is damaged.`));
      }
    }
    return found.sort((a, b) => a.time - b.time);
  }

  /** Waits for the writes under way, since recovered work must be in the new files before the old ones go. */
  async forget(names: readonly string[]): Promise<void> {
    await this.#writing;
    for (const name of names) if (FILE_NAME.test(name)) await rm(join(this.#folder, name), { force: true });
  }

  async #write(): Promise<void> {
    // Lets the caller finish its changes first.
    await pause();
    while (this.#waiting.size > 0) {
      for (const file of [...this.#waiting.keys()]) await this.#writeFile(file);
      await pause(REST_MS);
    }
    this.#writing = undefined;
  }

  #writeFile(file: string): Promise<unknown> {
    this.#current = this.#current.then(async () => {
      const read = this.#waiting.get(file);
      if (!read) return;
      this.#waiting.delete(file);
      const work = read();
      try {
        await (work ? writeAtomically(file, JSON.stringify(work)) : unlessMissing(rm(file)));
        this.#hasFailed = false;
      } catch (error) {
        if (!this.#hasFailed) this.report(new Error(`Unsaved work is not safe from a crash: ${messageOf(error)}`));
        this.#hasFailed = true;
      }
    });
    return this.#current;
  }

  #fileFor(path: string): string {
    return join(this.#folder, `${process.pid}_${this.#page}_${hashOf(path)}.json`);
  }
}
