import { FlaskConical, ListVideo, Pause, Play, RefreshCcwDot, Square, StepBack, StepForward } from "lucide-react";
import { play, stop, toGame, usePlay, usePlayStatus } from "../../state/play.ts";
import { type Command, defineCommand } from "../../ui/command.ts";
import { saveAsTest } from "./save-test.ts";

const isRunning = (): boolean => usePlay.getState().isRunning === true;

export function focusGame(): void {
  document.querySelector<HTMLIFrameElement>('[data-panel="game"] :not([hidden]) > iframe')?.contentWindow?.focus();
}

export const playCommand = defineCommand({
  title: "Play",
  icon: Play,
  shortcut: "Mod+Enter",
  worksWhileTyping: true,
  run: play,
});

export const stopCommand = defineCommand({
  title: "Stop",
  icon: Square,
  shortcut: "Mod+.",
  worksWhileTyping: true,
  enabled: () => usePlay.getState().run !== undefined,
  run: stop,
});

export const pauseCommand = defineCommand({
  title: "Pause",
  icon: Pause,
  shortcut: "Mod+Shift+Enter",
  worksWhileTyping: true,
  enabled: isRunning,
  checked: () => usePlay.getState().isPaused === true,
  run() {
    const { isPaused } = usePlay.getState();
    toGame.emit({ type: "pause", isPaused: !isPaused });
    if (isPaused) focusGame();
  },
});

export const stepCommand = defineCommand({
  title: "Next Tick",
  icon: StepForward,
  shortcut: "Mod+'",
  enabled: isRunning,
  run: () => toGame.emit({ type: "step" }),
});

export const stepBackCommand = defineCommand({
  title: "Previous Tick",
  icon: StepBack,
  shortcut: "Mod+;",
  enabled: isRunning,
  run: () => toGame.emit({ type: "seek", tick: (usePlayStatus.getState().status?.tick ?? 0) - 1 }),
});

export const followCommand = defineCommand({
  title: "Watch Recording",
  icon: ListVideo,
  enabled: isRunning,
  checked: () => usePlayStatus.getState().status?.follows === true,
  run: () => toGame.emit({ type: "follow", follows: !usePlayStatus.getState().status?.follows }),
});

export const replayCommand = defineCommand({
  title: "Replay to Here",
  icon: RefreshCcwDot,
  enabled: isRunning,
  run: () => toGame.emit({ type: "replay to here" }),
});

export const saveTestCommand = defineCommand({
  title: "Save as Test",
  icon: FlaskConical,
  enabled: isRunning,
  run: saveAsTest,
});

export const PLAY_MENU: readonly (readonly Command[])[] = [
  [playCommand, pauseCommand, stopCommand],
  [stepBackCommand, stepCommand],
  [followCommand, replayCommand, saveTestCommand],
];
