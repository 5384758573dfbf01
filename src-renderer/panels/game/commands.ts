import { Play, Square } from "lucide-react";
import { play, stop, usePlay } from "../../state/play.ts";
import { defineCommand } from "../../ui/command.ts";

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
