import { formatOf } from "../../engine/document/formats.ts";
import { applyChange, type RecordChange } from "../../engine/document/records.ts";
import type { Project } from "./project.ts";

/** A text file's whole text, or the records of a document that differ from its file. */
type Unsaved = string | Map<string, RecordChange<unknown>>;

/** The editor's unsaved work, laid over the files. */
export class Overlay {
  readonly #unsaved = new Map<string, Unsaved>();

  constructor(private readonly project: Project) {}

  has(path: string): boolean {
    return this.#unsaved.has(path);
  }

  setText(path: string, text: string): void {
    this.#unsaved.set(path, text);
  }

  addChange(path: string, change: readonly RecordChange<unknown>[]): void {
    const known = this.#unsaved.get(path);
    const records = known instanceof Map ? known : new Map<string, RecordChange<unknown>>();
    for (const step of change) records.set(step.id, step);
    this.#unsaved.set(path, records);
  }

  clear(path: string): void {
    this.#unsaved.delete(path);
  }

  /** The file as it would be if it were saved now. */
  async read(path: string): Promise<Uint8Array | undefined> {
    const unsaved = this.#unsaved.get(path);
    if (unsaved === undefined) return this.project.read(path);
    if (typeof unsaved === "string") return new TextEncoder().encode(unsaved);
    const format = formatOf(path);
    const saved = format.parse(path, (await this.project.readText(path)) ?? "{}");
    const records = new Map(saved.records);
    applyChange(records, [...unsaved.values()]);
    return new TextEncoder().encode(format.print({ header: saved.header, records }));
  }
}
