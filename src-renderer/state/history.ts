// One history for all documents, so that Undo always takes back the last thing that the user did, wherever it was.

import { create } from "zustand";
import { Signal } from "../../engine/core/signal.ts";
import { type Change, invertChange, joinChanges } from "../../engine/document/records.ts";

export interface Editable<R = unknown> {
  readonly path: string;
  apply(change: Change<R>): void;
}

export interface Step {
  label: string;
  changes: Map<Editable, Change<unknown>>;
}

export const useHistory = create<{ done: readonly Step[]; undone: readonly Step[] }>(() => ({ done: [], undone: [] }));

/** A step was undone or redone. */
export const stepTaken = new Signal<[Step]>();

let gesture: Step | undefined;

function push(step: Step): void {
  for (const [document, change] of step.changes) if (change.length === 0) step.changes.delete(document);
  if (step.changes.size > 0) useHistory.setState(({ done }) => ({ done: [...done, step], undone: [] }));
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

export function hasEditsOf(document: Editable): boolean {
  const { done, undone } = useHistory.getState();
  return [...done, ...undone, gesture].some((step) => step?.changes.has(document));
}

/** A step that changed other documents too keeps those changes. */
export function forgetEditsOf(document: Editable): void {
  const others = (steps: readonly Step[]): Step[] =>
    steps.filter(({ changes }) => !changes.delete(document) || changes.size > 0);
  useHistory.setState(({ done, undone }) => ({ done: others(done), undone: others(undone) }));
}

export function isInGesture(): boolean {
  return gesture !== undefined;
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

/**
 * Makes all that `edit` does, in any documents, one named step. If it throws, nothing changes. The step is never part
 * of a drag that is under way, which goes on after it.
 */
export function inOneStep<Result>(label: string, edit: () => Result): Result {
  const wasDragging = gesture !== undefined;
  endGesture();
  gesture = { label, changes: new Map() };
  try {
    return edit();
  } catch (error) {
    cancelGesture();
    throw error;
  } finally {
    if (wasDragging) beginGesture();
    else endGesture();
  }
}

export function undo(): void {
  endGesture();
  const { done, undone } = useHistory.getState();
  const step = done.at(-1);
  if (!step) return;
  useHistory.setState({ done: done.slice(0, -1), undone: [...undone, step] });
  revert(step);
  stepTaken.emit(step);
}

export function redo(): void {
  endGesture();
  const { done, undone } = useHistory.getState();
  const step = undone.at(-1);
  if (!step) return;
  useHistory.setState({ done: [...done, step], undone: undone.slice(0, -1) });
  for (const [document, change] of step.changes) document.apply(change);
  stepTaken.emit(step);
}

/** Undoes or redoes until this many steps are done. */
export function goToStep(count: number): void {
  endGesture();
  const distance = count - useHistory.getState().done.length;
  for (let taken = 0; taken < Math.abs(distance); taken++) (distance < 0 ? undo : redo)();
}
