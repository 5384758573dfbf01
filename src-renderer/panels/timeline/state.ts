import { create } from "zustand";
import { type ClipFile, clipFileFields } from "../../../engine/animation/clip-file.ts";
import { runningValues } from "../../../engine/core/values.ts";
import { WHOLE } from "../../../engine/document/formats.ts";
import { type Mark, marksById, storedClip, tidy } from "./clip-edits.ts";
import type { Take } from "./take.ts";

export interface TimelineState {
  /** What the panel shows, while it is in view. */
  take?: Take;
  /** The playhead, in seconds. */
  time: number;
  /** In a preview, edits to fields that have tracks set keys. While recording, edits to any field do. */
  mode: "off" | "preview" | "record";
  isPlaying: boolean;
  /** By `markId`. */
  chosen: readonly string[];
}

export const AT_REST = { mode: "off", isPlaying: false } as const;

export const useTimeline = create<TimelineState>(() => ({ ...AT_REST, time: 0, chosen: [] }));

/** Moves the playhead, which starts a preview. */
export function seek(time: number, isPlaying = false): void {
  useTimeline.setState(({ mode }) => ({ time, isPlaying, mode: mode === "off" ? "preview" : mode }));
}

export function chosenMarks(file: ClipFile, chosen: readonly string[]): Mark[] {
  const marks = marksById(file);
  return chosen.flatMap((id) => marks.get(id) ?? []);
}

/**
 * Lets `edit` change a copy of the clip, as one undo step. If it returns a list, those marks become the chosen ones.
 * A drag passes the state in which it began, so that the keys that it passes over come back.
 */
export function editClip(label: string, edit: (clip: ClipFile, chosen: Mark[]) => unknown, from?: TimelineState): void {
  const { take, chosen } = from ?? useTimeline.getState();
  if (!take) return;
  const stored = (!from && take.document.records.get(WHOLE)) || take.stored;
  const clip = runningValues(clipFileFields, stored);
  const before = chosenMarks(clip, chosen);
  const result = edit(clip, before);
  const after = new Set<Mark>(Array.isArray(result) ? result : before);
  tidy(clip, [...after]);
  take.document.edit(label, (draft) => draft.set(WHOLE, storedClip(stored, clip)));
  useTimeline.setState({ chosen: [...marksById(clip)].filter(([, mark]) => after.has(mark)).map(([id]) => id) });
}
