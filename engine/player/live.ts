// Ties a game to the editor that plays it. Exports leave this out.

import { createConsole } from "./console.ts";
import type { FromGame, ToGame } from "./messages.ts";
import type { Player } from "./player.ts";

function post(message: FromGame): void {
  // The frame is not told the editor's address, and only the editor knows the frame's.
  parent.postMessage(message, "*");
}

// At import, so that what scripts log or throw while their modules load is not missed.
Object.assign(
  console,
  createConsole((level, text) => post({ type: "log", level, text })),
);
addEventListener("error", ({ message, error }) =>
  post({ type: "problem", problem: { severity: "error", path: "", message, stack: error?.stack } }),
);

export function connectToEditor({ game }: Player): void {
  game.problems.on((problem) => post({ type: "problem", problem }));
  addEventListener("message", ({ source, data }: MessageEvent<ToGame>) => {
    if (source === parent && data.type === "assets") game.resources.catalog.update(data.entries);
  });
  post({ type: "started" });
}
