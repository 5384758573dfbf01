import { changeBetween, withChange } from "../../engine/document/contents.ts";
import { emptyText, formatOf } from "../../engine/document/format-of.ts";
import type { RecordChange } from "../../engine/document/records.ts";
import type { AbandonedWork, Journal, UnsavedWork } from "./journal.ts";
import type { Project } from "./project.ts";

/** A text file's whole text, or the records of a document that differ from its file. */
interface Unsaved extends Omit<UnsavedWork, "change"> {
  records: Map<string, RecordChange<unknown>>;
}

/** The editor's unsaved work, laid over the files. */
export class Overlay {
  #unsaved = new Map<string, Unsaved>();

  constructor(
    private readonly project: Project,
    readonly journal?: Journal,
  ) {}

  get paths(): string[] {
    return [...this.#unsaved.keys()];
  }

  has(path: string): boolean {
    return this.#unsaved.has(path);
  }

  add({ change = [], ...work }: UnsavedWork): void {
    const records = this.#unsaved.get(work.path)?.records ?? new Map<string, RecordChange<unknown>>();
    for (const step of change) records.set(step.id, step);
    this.#unsaved.set(work.path, { ...work, records });
    this.journal?.note(work.path, () => ({ ...work, change: [...records.values()] }));
  }

  clear(path: string): void {
    if (this.#unsaved.delete(path)) this.journal?.note(path, () => undefined);
  }

  /** Call after a save and before answering it, so that a crash never offers back what the user saw saved. */
  async clearSaved(path: string): Promise<void> {
    this.clear(path);
    await this.journal?.flush(path);
  }

  clearAll(): void {
    for (const path of this.#unsaved.keys()) this.clear(path);
  }

  /** Empties the overlay, and leaves its work in the journal to be offered back. */
  async abandon(): Promise<void> {
    this.#unsaved = new Map();
    await this.journal?.abandon();
  }

  /** What no open editor holds. Work that its file already has, as after a crash during its save, is dropped. */
  async abandonedWork(): Promise<AbandonedWork[]> {
    const found = (await this.journal?.abandoned()) ?? [];
    const areSaved = await Promise.all(found.map(({ work }) => this.#isSaved(work).catch(() => false)));
    await this.journal?.forget(found.filter((_, at) => areSaved[at]).map(({ name }) => name));
    return found.filter((_, at) => !areSaved[at]);
  }

  /** The file as it would be if it were saved now. */
  async read(path: string): Promise<Uint8Array | undefined> {
    const unsaved = this.#unsaved.get(path);
    if (unsaved === undefined) return this.project.read(path);
    if (unsaved.text !== undefined) return new TextEncoder().encode(unsaved.text);
    const format = formatOf(path);
    const saved = format.parse(path, (await this.project.readText(path)) ?? emptyText(path));
    return new TextEncoder().encode(format.print(withChange(saved, [...unsaved.records.values()])));
  }

  async #isSaved({ path, text, change = [] }: UnsavedWork): Promise<boolean> {
    const onDisk = await this.project.readText(path);
    if (onDisk === undefined) return false;
    if (text !== undefined) return text === onDisk;
    const saved = formatOf(path).parse(path, onDisk);
    return changeBetween(saved, withChange(saved, change)).length === 0;
  }
}
