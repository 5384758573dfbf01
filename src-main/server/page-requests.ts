import type { Signal } from "../../engine/core/signal.ts";
import type { UnsavedWork } from "../project/journal.ts";

/** Edits from outside the editor: for each file a `change`, or a `text` with the `base` that it replaces. */
export interface OutsideStep {
  label: string;
  files: UnsavedWork[];
}

export interface PageRequest {
  type: "request";
  id: number;
  /** After this time nobody waits for the answer, so the step must not be taken. */
  expires: number;
  step?: OutsideStep;
}

const ANSWER_MS = 30_000;

/** Only the page has the open documents and their history, so it makes the edits that commands ask for. */
export class PageRequests {
  readonly #waiting = new Map<number, (error?: string, isGone?: boolean) => void>();
  #lastId = 0;

  constructor(private readonly events: Pick<Signal<[PageRequest]>, "emit">) {}

  /** Resolves once the page has taken the step, if any, and sent all its unsaved work: to false if it closed first. */
  ask(step?: OutsideStep): Promise<boolean> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      const giveUp = setTimeout(() => this.answer(id, "The editor is open but does not answer."), ANSWER_MS);
      this.#waiting.set(id, (error, isGone) => {
        clearTimeout(giveUp);
        if (error === undefined) resolve(!isGone);
        else reject(new Error(error));
      });
      this.events.emit({ type: "request", id, expires: Date.now() + ANSWER_MS / 2, step });
    });
  }

  /** The last page has closed, so no answer will come. */
  abandon(): void {
    for (const settle of this.#waiting.values()) settle(undefined, true);
    this.#waiting.clear();
  }

  answer(id: number, error?: string): void {
    this.#waiting.get(id)?.(error);
    this.#waiting.delete(id);
  }
}
