// Edits to a clip's keys and events. Each changes a copy of the file in place.

import { type ClipFile, compileTrack, type KeyValue } from "../../../engine/animation/clip-file.ts";
import { sampleAt } from "../../../engine/animation/sample.ts";
import { formatColor } from "../../../engine/core/color.ts";
import { TICKS_PER_SECOND } from "../../../engine/core/scheduler.ts";
import type { Plain } from "../../../engine/core/values.ts";

export type KeyedTrack = ClipFile["tracks"][number];
export type Key = KeyedTrack["keys"][number];
/** What sits on a lane: a key or an event. */
export type Mark = Key | ClipFile["events"][number];
export type TrackName = Pick<KeyedTrack, "target" | "field">;

const rounded = (value: number): number => Number(value.toFixed(4)) + 0;

/** The nearest multiple of `step` that is not before the start. */
export function snapTime(time: number, step = 1 / TICKS_PER_SECOND): number {
  return rounded(Math.max(0, Math.round(time / step)) * step);
}

/** The events, and then each track's keys. */
export function lanesOf({ events, tracks }: ClipFile): Mark[][] {
  return [events, ...tracks.map(({ keys }) => keys)];
}

/** A mark's name within one version of a clip. */
export function markId(lane: number, index: number): string {
  return `${lane} ${index}`;
}

export function marksById(clip: ClipFile): Map<string, Mark> {
  return new Map(lanesOf(clip).flatMap((marks, lane) => marks.map((mark, index) => [markId(lane, index), mark])));
}

export function findTrack({ tracks }: ClipFile, { target, field }: TrackName): KeyedTrack | undefined {
  return tracks.find((track) => track.target === target && track.field === field);
}

/** As files store it. Throws if the keys make no sense. */
export function valueAt(track: KeyedTrack, time: number): KeyValue {
  // Under another name, angles stay angles.
  const compiled = compileTrack({ ...track, field: "" });
  const exact = track.keys.find(({ at }) => at === time);
  if (exact) return exact.value;
  const numbers = [...sampleAt(compiled, time).subarray(0, compiled.size)];
  if (compiled.type === "color") return formatColor(numbers);
  if (compiled.type === "switch") return numbers[0] >= 0.5;
  return compiled.size === 1 ? rounded(numbers[0]) : numbers.map(rounded);
}

/** A new key eases as the one before it does, or else as `ease` says. */
export function setKey(
  clip: ClipFile,
  name: TrackName,
  at: number,
  value: KeyValue,
  ease: Key["ease"] = "smooth",
): Key {
  const { keys } = findTrack(clip, name) ?? clip.tracks[clip.tracks.push({ ...name, keys: [] }) - 1];
  const existing = keys.find((key) => key.at === at);
  if (existing) return Object.assign(existing, { value });
  const key = { at, value, ease: keys.findLast((other) => other.at < at)?.ease ?? ease };
  keys.push(key);
  return key;
}

/** They keep their spacing, and stop at the start. */
export function moveMarks(marks: readonly Mark[], by: number): void {
  const step = marks.reduce((least, { at }) => Math.max(least, -at), by);
  if (step !== 0) for (const mark of marks) mark.at = snapTime(mark.at + step);
}

export function removeMarks(clip: ClipFile, marks: readonly Mark[]): void {
  const gone = new Set(marks);
  for (const lane of lanesOf(clip)) lane.splice(0, Infinity, ...lane.filter((mark) => !gone.has(mark)));
}

/** Sorts the lanes, and drops empty tracks. Where two keys of a track meet, one of `winners` stays. */
export function tidy(clip: ClipFile, winners: readonly Mark[]): void {
  const winning = new Set(winners);
  for (const track of clip.tracks) {
    const ranked = track.keys.toSorted((a, b) => Number(winning.has(a)) - Number(winning.has(b)));
    track.keys = [...new Map(ranked.map((key) => [key.at, key])).values()];
  }
  clip.tracks = clip.tracks.filter(({ keys }) => keys.length > 0);
  for (const lane of lanesOf(clip)) lane.sort((a, b) => a.at - b.at);
}

/** The clip as its file has it, with defaults left out. `old` gives the members that are not the timeline's. */
export function storedClip(old: Plain, { duration, loop, events, tracks }: ClipFile): Plain {
  const { duration: _duration, loop: _loop, events: _events, tracks: _tracks, ...others } = old;
  return {
    ...others,
    ...(duration > 0 && { duration }),
    ...(!loop && { loop }),
    ...(events.length > 0 && { events }),
    tracks: tracks.map(({ target, field, keys }) => ({
      ...(target && { target }),
      field,
      keys: keys.map(({ ease, ...key }) => (ease === "linear" ? key : { ...key, ease })),
    })),
  };
}
