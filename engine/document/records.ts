// An open document is a map of immutable records, and an edit is a list of what it replaced. Undo, the viewport, the
// running game and recovery all consume that list, so nobody writes an inverse operation.

import { type Draft as Mutable, produce } from "immer";

export type Records<R> = ReadonlyMap<string, R>;

/** `before` is missing for a new record, and `after` for a deleted one. */
export interface RecordChange<R> {
  readonly id: string;
  readonly before?: R;
  readonly after?: R;
}

export type Change<R> = readonly RecordChange<R>[];

export function applyChange<R>(records: Map<string, R>, change: Change<R>): void {
  for (const { id, after } of change) {
    if (after === undefined) records.delete(id);
    else records.set(id, after);
  }
}

export function invertChange<R>(change: Change<R>): Change<R> {
  return change.map(({ id, before, after }) => ({ id, before: after, after: before }));
}

/** One change with the effect of `first` and then `second`. */
export function joinChanges<R>(first: Change<R>, second: Change<R>): Change<R> {
  const joined = new Map(first.map((step) => [step.id, step]));
  for (const step of second) joined.set(step.id, { ...step, before: (joined.get(step.id) ?? step).before });
  return [...joined.values()].filter(({ before, after }) => before !== after);
}

/** Collects an edit without touching the records that it reads. */
export class Draft<R> {
  readonly #written = new Map<string, R | undefined>();

  constructor(private readonly base: Pick<Records<R>, "get">) {}

  get(id: string): R | undefined {
    return this.#written.has(id) ? this.#written.get(id) : this.base.get(id);
  }

  set(id: string, record: R): void {
    if (record !== this.get(id)) this.#written.set(id, record);
  }

  /** Lets `mutate` write to a copy of one record. A missing record is passed over. */
  update(id: string, mutate: (record: Mutable<R>) => void): void {
    const record = this.get(id);
    if (record !== undefined) this.#written.set(id, produce(record, (copy: Mutable<R>) => void mutate(copy)) as R);
  }

  delete(id: string): void {
    this.#written.set(id, undefined);
  }

  get change(): Change<R> {
    return [...this.#written]
      .map(([id, after]) => ({ id, before: this.base.get(id), after }))
      .filter(({ before, after }) => before !== after);
  }
}
