import { Signal } from "../../engine/core/signal.ts";
import type { Plain } from "../../engine/core/values.ts";
import { isEqual } from "../../engine/document/equal.ts";
import type { Format } from "../../engine/document/formats.ts";
import { applyChange, type Change, Draft, type Records } from "../../engine/document/records.ts";
import { forgetEditsOf, recordEdit } from "./history.ts";
import { type FileVersion, OpenDocument } from "./open-document.ts";

/** A scene, prefab, material or other JSON file, as immutable records. */
export class RecordDocument<R> extends OpenDocument {
  /** Every change to `records`: edits, undo, and reloading. */
  readonly applied = new Signal<[Change<R>]>();
  readonly #records: Map<string, R>;
  #header: Plain;
  /** What the file has for each record that now differs from it. */
  #savedVersions = new Map<string, R | undefined>();
  readonly #unsent = new Set<string>();

  constructor(
    path: string,
    { text, hash }: FileVersion,
    private readonly format: Format<R>,
  ) {
    super(path, hash);
    const { header, records } = format.parse(path, text);
    this.#header = header;
    this.#records = new Map(records);
  }

  get records(): Records<R> {
    return this.#records;
  }

  get isDirty(): boolean {
    return this.#savedVersions.size > 0;
  }

  /** Makes an edit that can be undone. If `edit` throws, nothing changes. */
  edit<Result>(label: string, edit: (draft: Draft<R>) => Result): Result {
    const draft = new Draft(this.#records);
    const result = edit(draft);
    const change = draft.change.filter(({ before, after }) => !isEqual(before, after));
    if (change.length === 0) return result;
    this.apply(change);
    recordEdit(label, this, change);
    return result;
  }

  /** Changes the records without making an undo step. */
  apply(change: Change<R>): void {
    for (const { id, after } of change) {
      if (!this.#savedVersions.has(id)) this.#savedVersions.set(id, this.#records.get(id));
      if (isEqual(this.#savedVersions.get(id), after)) this.#savedVersions.delete(id);
      this.#unsent.add(id);
    }
    this.#put(change);
    this.edited();
  }

  protected load(text: string): void {
    const { header, records } = this.format.parse(this.path, text);
    const ids = new Set([...this.#records.keys(), ...records.keys()]);
    const change = [...ids].map((id) => ({ id, before: this.#records.get(id), after: records.get(id) }));
    this.#header = header;
    forgetEditsOf(this);
    this.#put(change.filter(({ before, after }) => !isEqual(before, after)));
    this.changed.emit();
  }

  protected prepareSave(): { text: string; markSaved(): void } {
    const written = new Map(this.#records);
    const edited = [...this.#savedVersions.keys()];
    return {
      text: this.format.print({ header: this.#header, records: written }),
      markSaved: () => {
        // The user may have gone on editing, or undone, during the write.
        const ids = [...edited, ...this.#savedVersions.keys()].filter(
          (id) => written.get(id) !== this.#records.get(id),
        );
        this.#savedVersions = new Map(ids.map((id) => [id, written.get(id)]));
      },
    };
  }

  protected takeUnsent(isComplete: boolean): { change: { id: string; after?: R }[] } {
    const ids = [...(isComplete ? this.#savedVersions.keys() : this.#unsent)];
    this.#unsent.clear();
    return { change: ids.map((id) => ({ id, after: this.#records.get(id) })) };
  }

  #put(change: Change<R>): void {
    applyChange(this.#records, change);
    this.applied.emit(change);
  }
}
