import { Circle, Diamond, Flag, Play, SkipBack, SkipForward, Square, Trash2 } from "lucide-react";
import type { ClipFile } from "../../../engine/animation/clip-file.ts";
import { TICK_SECONDS } from "../../../engine/core/scheduler.ts";
import { usePlay } from "../../state/play.ts";
import type { Command, Submenu } from "../../ui/command.ts";
import { lanesOf, type Mark, marksById, moveMarks, removeMarks, setKey, snapTime } from "./clip-edits.ts";
import { keyProperties } from "./keying.ts";
import { AT_REST, chosenMarks, editClip, seek, type TimelineState, useTimeline } from "./state.ts";
import type { Take } from "./take.ts";

type Open = TimelineState & { take: Take };

function command(
  details: Omit<Command, "run" | "enabled">,
  run: (state: Open) => void,
  isReady: (state: TimelineState) => boolean = () => true,
): Command {
  return {
    ...details,
    panels: ["timeline"],
    enabled: () => Boolean(useTimeline.getState().take) && isReady(useTimeline.getState()),
    run: () => run(useTimeline.getState() as Open),
  };
}

const hasChosen = ({ chosen }: TimelineState): boolean => chosen.length > 0;

export const recordCommand = command(
  { title: "Record", icon: Circle, shortcut: "R", checked: () => useTimeline.getState().mode === "record" },
  ({ mode, time }) => {
    useTimeline.setState({ mode: mode === "record" ? "preview" : "record", isPlaying: false, time: snapTime(time) });
  },
  () => !usePlay.getState().run,
);

export const playClipCommand = command(
  { title: "Play Clip", icon: Play, shortcut: "Space", checked: () => useTimeline.getState().isPlaying },
  ({ take, time, isPlaying }) => seek(isPlaying || time < take.clip.duration ? snapTime(time) : 0, !isPlaying),
);

export const endPreviewCommand = command(
  { title: "End Clip Preview", icon: Square },
  () => useTimeline.setState(AT_REST),
  ({ mode }) => mode !== "off",
);

function jump(way: number, { take, time }: Open): void {
  const times = [0, ...lanesOf(take.file).flatMap((lane) => lane.map(({ at }) => at))];
  seek(times.filter((at) => (at - time) * way > 0).sort((a, b) => (a - b) * way)[0] ?? time);
}

export const previousKeyCommand = command({ title: "Previous Key", icon: SkipBack, shortcut: "," }, (open) =>
  jump(-1, open),
);
export const nextKeyCommand = command({ title: "Next Key", icon: SkipForward, shortcut: "." }, (open) => jump(1, open));

const keyAllCommand = command(
  { title: "Key All Tracks", icon: Diamond, shortcut: "K" },
  ({ take }) =>
    keyProperties(
      take,
      take.tracks.flatMap(({ entity, property }) => (entity && property ? { entity, property } : [])),
    ),
  ({ take }) => Boolean(take?.tracks.length),
);

export function addEvent(at: number): void {
  editClip("Add Event", ({ events }) => [events[events.push({ at, name: "event" }) - 1]]);
}

export const addEventCommand = command({ title: "Add Event", icon: Flag, shortcut: "E" }, ({ time }) =>
  addEvent(snapTime(time)),
);

const deleteKeysCommand = command(
  { title: "Delete Keys", icon: Trash2, shortcut: "Delete", alsoOn: ["Backspace"] },
  () => editClip("Delete Keys", removeMarks),
  hasChosen,
);

/** Moves the chosen keys by a tick, or else the playhead. */
function nudge(title: string, shortcut: string, by: number): Command {
  return command({ title, shortcut }, (state) =>
    hasChosen(state) ? editClip("Move Keys", (_, marks) => moveMarks(marks, by)) : seek(snapTime(state.time + by)),
  );
}

/** The copied marks alone, with the first at time 0. */
let copied: ClipFile | undefined;

function copy({ take, chosen }: Open): void {
  copied = structuredClone(take.file);
  const marks = chosenMarks(copied, chosen);
  const others = [...marksById(copied).values()].filter((mark) => !marks.includes(mark));
  removeMarks(copied, others);
  moveMarks(marks, -Infinity);
}

function paste({ time }: Open): void {
  const { events, tracks } = copied as ClipFile;
  editClip("Paste Keys", (clip): Mark[] => [
    ...events.map((event) => clip.events[clip.events.push({ ...event, at: snapTime(time + event.at) }) - 1]),
    ...tracks.flatMap(({ keys, ...name }) =>
      keys.map(({ at, value, ease }) => Object.assign(setKey(clip, name, snapTime(time + at), value), { ease })),
    ),
  ]);
}

export const keyCommands: readonly Command[] = [
  command({ title: "Copy Keys", shortcut: "Mod+C" }, copy, hasChosen),
  command({ title: "Paste Keys", shortcut: "Mod+V" }, paste, () => Boolean(copied)),
  deleteKeysCommand,
  command({ title: "Select All Keys", shortcut: "Mod+A" }, ({ take }) =>
    useTimeline.setState({ chosen: [...marksById(take.file).keys()] }),
  ),
];

export const TIMELINE_MENU: Submenu = {
  title: "Timeline",
  groups: [
    [recordCommand, playClipCommand, endPreviewCommand],
    [previousKeyCommand, nextKeyCommand],
    [nudge("One Tick Earlier", "ArrowLeft", -TICK_SECONDS), nudge("One Tick Later", "ArrowRight", TICK_SECONDS)],
    [keyAllCommand, addEventCommand],
    keyCommands,
  ],
};
