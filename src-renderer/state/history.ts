// One history for all documents, so that Undo always takes back the last thing that the user did, wherever it was.

import { create } from "zustand";
import { type Change, invertChange, joinChanges } from "../../engine/document/records.ts";

interface Editable<R> {
  apply(change: Change<R>): void;
}

export interface Step {
  label: string;
  changes: Map<Editable<unknown>, Change<unknown>>;
}

export const useHistory = create<{ done: readonly Step[]; undone: readonly Step[] }>(() => ({ done: [], undone: [] }));

let gesture: Step | undefined;

function push(step: Step): void {
  if ([...step.changes.values()].every((change) => change.length === 0)) return;
  useHistory.setState(({ done }) => ({ done: [...done, step], undone: [] }));
}

function revert({ changes }: Step): void {
  for (const [document, change] of [...changes].reverse()) document.apply(invertChange(change));
}

export function recordEdit<R>(label: string, document: Editable<R>, change: Change<R>): void {
  const step: Step = gesture ?? { label, changes: new Map() };
  step.label ||= label;
  step.changes.set(document, joinChanges(step.changes.get(document) ?? [], change));
  if (!gesture) push(step);
}

export function forgetEditsOf<R>(document: Editable<R>): void {
  const others = (steps: readonly Step[]): Step[] => steps.filter((step) => !step.changes.has(document));
  useHistory.setState(({ done, undone }) => ({ done: others(done), undone: others(undone) }));
}

/** All edits until `endGesture` become one undo step. */
export function beginGesture(): void {
  endGesture();
  gesture = { label: "", changes: new Map() };
}

export function endGesture(): void {
  const step = gesture;
  gesture = undefined;
  if (step) push(step);
}

/** Takes back the gesture's edits, as Escape does. */
export function cancelGesture(): void {
  const step = gesture;
  gesture = undefined;
  if (step) revert(step);
}

export function undo(): void {
  endGesture();
  const { done, undone } = useHistory.getState();
  const step = done.at(-1);
  if (!step) return;
  useHistory.setState({ done: done.slice(0, -1), undone: [...undone, step] });
  revert(step);
}

export function redo(): void {
  endGesture();
  const { done, undone } = useHistory.getState();
  const step = undone.at(-1);
  if (!step) return;
  useHistory.setState({ done: [...done, step], undone: undone.slice(0, -1) });
  for (const [document, change] of step.changes) document.apply(change);
}
