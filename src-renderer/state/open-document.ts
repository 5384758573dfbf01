import { Signal } from "../../engine/core/signal.ts";
import { api } from "./api.ts";

/** Requests about documents go one at a time, so that the backend sees edits and saves in the order made. */
let sending: Promise<unknown> = Promise.resolve();

export function inOrder<Result>(send: () => Promise<Result>): Promise<Result> {
  const sent = sending.then(send);
  sending = sent.catch(() => undefined);
  return sent;
}

export interface FileVersion {
  text: string;
  hash: string;
}

/** A file that is being edited. */
export abstract class OpenDocument {
  /** Its contents, or whether it is saved, changed. */
  readonly changed = new Signal();
  #isQueued = false;

  constructor(
    public path: string,
    /** Of the version on disk that this was read from or last saved as. */
    public hash: string,
  ) {}

  abstract get isDirty(): boolean;
  /** Replaces the contents with what is on disk. */
  protected abstract load(text: string): void;
  /** The text to save, and what to call once it has been. */
  protected abstract prepareSave(): { text: string; markSaved(): void };
  /** What the backend's overlay lacks. `isComplete` asks for all unsaved work, not only the latest. */
  protected abstract takeUnsent(isComplete: boolean): Omit<Parameters<typeof api.updateOverlay>[0], "path">;

  /** An unchanged document is never rewritten. If the write fails, it stays unsaved. */
  save(): Promise<void> {
    return inOrder(async () => {
      if (!this.isDirty) return;
      const { text, markSaved } = this.prepareSave();
      this.hash = await api.writeDocument({ path: this.path, text, replaces: this.hash });
      markSaved();
      if (this.isDirty) await api.updateOverlay({ path: this.path, ...this.takeUnsent(true) });
      this.changed.emit();
    });
  }

  /** Follows a change on disk, unless that would lose unsaved work. */
  reload(): Promise<void> {
    return inOrder(async () => {
      const { text, hash } = await api.readDocument({ path: this.path });
      if (hash === this.hash || this.isDirty) return;
      this.load(text);
      this.hash = hash;
    });
  }

  /** Call after each edit. Edits made while a request is under way share the next one. */
  protected edited(): void {
    this.changed.emit();
    if (this.#isQueued) return;
    this.#isQueued = true;
    inOrder(() => {
      this.#isQueued = false;
      return api.updateOverlay({ path: this.path, ...(this.isDirty && this.takeUnsent(false)) });
    });
  }
}
