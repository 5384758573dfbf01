import { isEqual } from "../../engine/core/equal.ts";
import { Signal } from "../../engine/core/signal.ts";
import type { Plain } from "../../engine/core/values.ts";
import { type Conflict, conflictsIn } from "../../engine/document/conflict.ts";
import { changeBetween, HEADER, withChange } from "../../engine/document/contents.ts";
import { type Contents, entityFormat, type Format } from "../../engine/document/formats.ts";
import { merge } from "../../engine/document/merge.ts";
import { joinPieces, patchEntities } from "../../engine/document/patch.ts";
import { applyChange, type Change, Draft, invertChange, type Records } from "../../engine/document/records.ts";
import { resolve } from "../../engine/document/resolve.ts";
import { hasEditsOf, inOneStep, recordEdit } from "./history.ts";
import { type Edits, type FileVersion, OpenDocument, type PreparedSave } from "./open-document.ts";

/** A shorter file is printed whole, which also tidies one that was written by hand. */
const MIN_PATCHED_LENGTH = 1_000_000;

/** Sees each record that an edit writes, and returns what to keep. It may refuse the edit by throwing. */
export type Finisher<R> = (record: R, before: R | undefined) => R;

/** A scene, prefab, material or other JSON file, as immutable records. */
export class RecordDocument<R> extends OpenDocument {
  /** Every change to `records`: edits, undo, and reloading. */
  readonly applied = new Signal<[Change<R>]>();
  readonly #records: Map<string, R>;
  #header: Plain;
  /** As last read from disk, so that undoing every edit gives back its own layout even after a save. */
  #read: Contents<R> & { text: string };
  #savedText: string;
  /** What the file has for each record that now differs from it. */
  #savedVersions = new Map<string, R | undefined>();
  readonly #unsent = new Set<string>();

  constructor(
    path: string,
    { text, hash }: FileVersion,
    readonly format: Format<R>,
    private readonly finish: Finisher<R> = (record) => record,
  ) {
    super(path, hash);
    this.#read = { ...format.parse(path, text), text };
    this.#savedText = text;
    this.#header = this.#read.header;
    this.#records = new Map(this.#read.records);
  }

  get records(): Records<R> {
    return this.#records;
  }

  get conflicts(): readonly Conflict[] {
    return conflictsIn(this.#header);
  }

  get isDirty(): boolean {
    return this.#savedVersions.size > 0;
  }

  /** Makes an edit that can be undone. If `edit` throws, nothing changes. */
  edit<Result>(label: string, edit: (draft: Draft<R>) => Result): Result {
    const draft = new Draft(this.#records);
    const result = edit(draft);
    const change = draft.change
      .filter(({ before, after }) => !isEqual(before, after))
      .map(({ id, before, after }) => ({ id, before, after: after && this.finish(after, before) }));
    this.#commit(label, change);
    return result;
  }

  /** Changes the records without making an undo step. */
  apply(change: Change<R>): void {
    for (const { id, after } of change) {
      if (!this.#savedVersions.has(id)) this.#savedVersions.set(id, this.#get(id));
      if (isEqual(this.#savedVersions.get(id), after)) this.#savedVersions.delete(id);
      this.#unsent.add(id);
    }
    this.#put(change);
    this.edited();
  }

  resolve(conflicts: readonly Conflict[], side: "ours" | "theirs"): void {
    this.#become(side === "ours" ? "Keep Ours" : "Take Theirs", resolve(this.#contents, conflicts, side));
  }

  discardChanges(): void {
    this.#commit("Discard Changes", invertChange(this.#unsavedChange));
  }

  recover(edits: Edits): void {
    const change = (edits.change ?? []) as Change<R>;
    const now = this.#contents;
    const [base, ours] = [withChange(now, invertChange(change)), withChange(now, change)];
    this.#become("Recover", this.hash ? merge(this.format, base, ours, now) : ours);
  }

  protected load(text: string): boolean {
    const theirs = this.format.parse(this.path, text);
    const ours = this.#contents;
    const base = withChange(ours, invertChange(this.#unsavedChange));
    const merged = this.isDirty ? merge(this.format, base, ours, theirs) : theirs;
    const known = new Set([...this.conflicts, ...conflictsIn(theirs.header)]);
    const change = changeBetween(ours, merged);
    this.#read = { ...theirs, text };
    this.#savedText = text;
    this.#savedVersions = new Map(changeBetween(theirs, merged).map(({ id, before }) => [id, before]));
    // As a step of its own, so that the earlier steps still undo to what they came from.
    if (change.length > 0 && hasEditsOf(this)) inOneStep("Change on Disk", () => recordEdit("", this, change));
    this.#put(change);
    return this.conflicts.some((conflict) => !known.has(conflict));
  }

  protected prepareSave(): PreparedSave {
    const written = { header: this.#header, records: new Map(this.#records) };
    const writtenAs = (id: string): R | undefined => (id === HEADER ? (written.header as R) : written.records.get(id));
    const edited = [...this.#savedVersions.keys()];
    const isAsRead =
      edited.every((id) => id === HEADER || isEqual(this.#read.records.get(id), writtenAs(id))) &&
      changeBetween(this.#read, written).length === 0;
    const old = this.#savedText;
    const isPatched = !isAsRead && old.length >= MIN_PATCHED_LENGTH && (this.format as object) === entityFormat;
    const pieces = isPatched ? patchEntities(old, written as never, this.#unsavedChange as never) : undefined;
    const text = isAsRead ? this.#read.text : pieces ? joinPieces(old, pieces) : this.format.print(written);
    return {
      text,
      pieces,
      markSaved: () => {
        this.#savedText = text;
        // The user may have gone on editing, or undone, during the write.
        const ids = [...edited, ...this.#savedVersions.keys()].filter((id) => !isEqual(writtenAs(id), this.#get(id)));
        this.#savedVersions = new Map(ids.map((id) => [id, writtenAs(id)]));
      },
    };
  }

  protected takeUnsent(isWhole: boolean): Edits {
    const change = [...(isWhole ? this.#savedVersions.keys() : this.#unsent)].map((id) => this.#sinceSave(id));
    this.#unsent.clear();
    return { change };
  }

  get #contents(): Contents<R> {
    return { header: this.#header, records: this.#records };
  }

  get #unsavedChange(): Change<R> {
    return [...this.#savedVersions.keys()].map((id) => this.#sinceSave(id));
  }

  #sinceSave(id: string): Change<R>[number] {
    const after = this.#get(id);
    return { id, before: this.#savedVersions.has(id) ? this.#savedVersions.get(id) : after, after };
  }

  #get(id: string): R | undefined {
    return id === HEADER ? (this.#header as R) : this.#records.get(id);
  }

  #become(label: string, contents: Contents<R>): void {
    this.#commit(label, changeBetween(this.#contents, contents));
  }

  #commit(label: string, change: Change<R>): void {
    if (change.length === 0) return;
    this.apply(change);
    recordEdit(label, this, change);
  }

  #put(change: Change<R>): void {
    this.#header = (change.find(({ id }) => id === HEADER)?.after ?? this.#header) as Plain;
    const ofRecords = change.filter(({ id }) => id !== HEADER);
    applyChange(this.#records, ofRecords);
    this.applied.emit(ofRecords);
  }
}
