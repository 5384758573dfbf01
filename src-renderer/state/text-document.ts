import { type FileVersion, OpenDocument } from "./open-document.ts";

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

  protected load(text: string): void {
    this.#saved = text;
    this.text = text;
  }

  protected prepareSave(): { text: string; markSaved(): void } {
    const text = this.#text;
    return {
      text,
      markSaved: () => {
        this.#saved = text;
      },
    };
  }

  protected takeUnsent(): { text: string } {
    return { text: this.#text };
  }
}
