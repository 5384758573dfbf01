import { merge } from "node-diff3";
import { type Edits, type FileVersion, OpenDocument, type PreparedSave } from "./open-document.ts";

/** By lines. Where both sides changed the same ones, both stand between git's conflict markers. */
function mergeText(base: string, ours: string, theirs: string): { text: string; hasConflicts: boolean } {
  if (ours === base || theirs === base) return { text: ours === base ? theirs : ours, hasConflicts: false };
  const [was, our, their] = [base, ours, theirs].map((text) => text.split(/\r?\n/));
  const { result, conflict } = merge(our, was, their, { label: { a: "yours", b: "on disk" } });
  return { text: result.join(theirs.includes("\r\n") ? "\r\n" : "\n"), hasConflicts: conflict };
}

/** A shader or script. The code editor keeps its undo history. */
export class TextDocument extends OpenDocument {
  #text: string;
  #saved: string;

  constructor(path: string, { text, hash }: FileVersion) {
    super(path, hash);
    this.#text = text;
    this.#saved = text;
  }

  get text(): string {
    return this.#text;
  }
  set text(text: string) {
    if (text === this.#text) return;
    this.#text = text;
    this.edited();
  }

  get isDirty(): boolean {
    return this.#text !== this.#saved;
  }

  discardChanges(): void {
    this.text = this.#saved;
  }

  recover({ base = "", text = base }: Edits): void {
    this.text = this.hash ? mergeText(base, text, this.#text).text : text;
  }

  protected load(onDisk: string): boolean {
    const { text, hasConflicts } = mergeText(this.#saved, this.#text, onDisk);
    this.#saved = onDisk;
    this.text = text;
    return hasConflicts;
  }

  protected prepareSave(): PreparedSave {
    const text = this.#text;
    return {
      text,
      markSaved: () => {
        this.#saved = text;
      },
    };
  }

  protected takeUnsent(): Edits {
    return { text: this.#text, base: this.#saved };
  }
}
