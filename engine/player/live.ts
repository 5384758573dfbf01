// Ties a game to the editor that plays it. Exports leave this out.

import { SavedData } from "../script/saved-data.ts";
import { createConsole } from "./console.ts";
import type { FromGame, ToGame } from "./messages.ts";
import type { Player } from "./player.ts";
import { resourceRows } from "./resource-rows.ts";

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
    if (source === parent && data.type === "list resources")
      post({ type: "resources", rows: resourceRows(game.resources) });
  });
  // The frame has no storage of its own. Its name is the one thing from the editor that is there before any script runs.
  let saved = decodeURIComponent(window.name);
  game.use(SavedData).storage = {
    read: () => saved,
    write(text) {
      saved = text;
      post({ type: "saved", text });
    },
  };
  post({ type: "started" });
}
