import { withChange } from "../../engine/document/contents.ts";
import { formatOf } from "../../engine/document/formats.ts";
import type { RecordChange } from "../../engine/document/records.ts";
import type { Journal, UnsavedWork } from "./journal.ts";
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

  clearAll(): void {
    for (const path of this.#unsaved.keys()) this.clear(path);
  }

  /** Empties the overlay, and leaves its work in the journal to be offered back. */
  async abandon(): Promise<void> {
    this.#unsaved = new Map();
    await this.journal?.abandon();
  }

  /** The file as it would be if it were saved now. */
  async read(path: string): Promise<Uint8Array | undefined> {
    const unsaved = this.#unsaved.get(path);
    if (unsaved === undefined) return this.project.read(path);
    if (unsaved.text !== undefined) return new TextEncoder().encode(unsaved.text);
    const format = formatOf(path);
    const saved = format.parse(path, (await this.project.readText(path)) ?? "{}");
    return new TextEncoder().encode(format.print(withChange(saved, [...unsaved.records.values()])));
  }
}
