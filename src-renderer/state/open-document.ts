import { FileError } from "../../engine/core/problem.ts";
import { Signal } from "../../engine/core/signal.ts";
import type { Piece } from "../../engine/document/patch.ts";
import type { UnsavedWork } from "../../src-main/project/journal.ts";
import { api, readDocument, writeDocument } from "./api.ts";
import { isInGesture } from "./history.ts";
import { notify } from "./messages.ts";

const GESTURE_PAUSE_MS = 100;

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

export interface PreparedSave {
  text: string;
  /** The same text, made from the saved version's. */
  pieces?: Piece[];
  /** Called once it has been written. */
  markSaved(): void;
}

export type Edits = Omit<UnsavedWork, "path" | "asset">;

/** A file that is being edited. */
export abstract class OpenDocument {
  /** Its contents, or whether it is saved, changed. */
  readonly changed = new Signal();
  assetId: string | undefined;
  #isQueued = false;
  /** The path under which the backend holds all that was unsaved at the last sending. */
  #sentAs: string | undefined;

  constructor(
    public path: string,
    /** Of the version on disk that this was read from or last saved as. */
    public hash: string,
  ) {}

  abstract get isDirty(): boolean;
  /** Goes back to what was last saved. */
  abstract discardChanges(): void;
  /** Merges in what an earlier page left unsaved. */
  abstract recover(edits: Edits): void;
  /** Takes what is on disk as the saved version, and merges unsaved edits into it. Returns whether they conflicted. */
  protected abstract load(text: string): boolean;
  protected abstract prepareSave(): PreparedSave;
  /** What the backend's overlay lacks. `isWhole` asks for all unsaved work, not only the latest. */
  protected abstract takeUnsent(isWhole: boolean): Edits;

  get textToSave(): string {
    return this.prepareSave().text;
  }

  /** An unchanged document is never rewritten. If the write fails, it stays unsaved. */
  save(): Promise<void> {
    return inOrder(async () => {
      try {
        await this.#write();
      } catch (error) {
        const file = await readDocument(this.path).catch(() => undefined);
        if (!file || file.hash === this.hash) throw error;
        if (this.#follow(file)) {
          throw new FileError(this.path, "Not saved: it changed on disk where you edited it. Resolve that, then save.");
        }
        await this.#write();
      }
    });
  }

  /** Follows a change on disk. `hash` is that of the new version, if known. */
  reload(hash?: string): Promise<void> {
    return inOrder(async () => {
      if (hash === this.hash) return;
      const file = await readDocument(this.path);
      if (file.hash !== this.hash && this.#follow(file)) {
        notify(`${this.path} changed on disk where you edited it. Both versions are kept.`, "warning");
      }
    });
  }

  /** Call when the file has been moved. */
  moveTo(path: string): void {
    this.path = path;
    this.edited();
  }

  /** Call after each edit. Edits made while a request is under way share the next one. */
  protected edited(): void {
    this.changed.emit();
    if (this.#isQueued) return;
    this.#isQueued = true;
    // A lost backend has a message of its own, and the next sending makes up for this one.
    inOrder(async () => {
      // A request for each step of a drag would take a sixth of the frame.
      if (isInGesture()) await new Promise((resolve) => setTimeout(resolve, GESTURE_PAUSE_MS));
      this.#isQueued = false;
      return this.#send();
    }).catch(() => undefined);
  }

  async #send(): Promise<void> {
    const { path, assetId: asset, isDirty } = this;
    const sentAs = this.#sentAs;
    const isWhole = sentAs !== path;
    this.#sentAs = undefined;
    const isComplete = await api.updateOverlay({ path, asset, isWhole, ...(isDirty && this.takeUnsent(isWhole)) });
    if (!isComplete) return this.#send();
    if (sentAs !== undefined && isWhole) await api.updateOverlay({ path: sentAs });
    if (isDirty) this.#sentAs = path;
  }

  async #write(): Promise<void> {
    if (!this.isDirty) return;
    const { text, pieces, markSaved } = this.prepareSave();
    const { path, hash: replaces } = this;
    const patched = pieces && (await api.patchDocument({ path, pieces, replaces }));
    this.hash = patched ?? (await writeDocument(path, text, replaces));
    markSaved();
    this.#restart();
  }

  #follow({ text, hash }: FileVersion): boolean {
    const hasConflicts = this.load(text);
    this.hash = hash;
    this.#restart();
    return hasConflicts;
  }

  /** The saved version is another, so what the backend holds of the difference no longer applies. */
  #restart(): void {
    if (this.#sentAs === this.path) this.#sentAs = undefined;
    this.edited();
  }
}
