import { Signal } from "../../../engine/core/signal.ts";
import { parseReplay } from "../../../engine/replay/replay.ts";
import { createAsset, unusedBase } from "../../state/assets.ts";
import { hasUnsavedWork } from "../../state/documents.ts";
import { notify } from "../../state/messages.ts";
import { toGame } from "../../state/play.ts";
import { showAsset } from "../assets/folder.ts";

/** With nothing if the game has stopped or failed. */
export const replayMade = new Signal<[text: string | undefined]>();

/** Writes the run up to the present tick as a replay, which `diorama test` then checks. */
export async function saveAsTest(): Promise<void> {
  const text = await new Promise<string | undefined>((resolve) => {
    const stop = replayMade.on((made) => {
      stop();
      resolve(made);
    });
    toGame.emit({ type: "make replay" });
  });
  if (text === undefined) return;
  const path = `${unusedBase("tests/run", ["replay"])}.replay`;
  const { ticks } = parseReplay(path, text);
  await createAsset(path, text);
  showAsset(path);
  const reminder = hasUnsavedWork() ? " Save your work too, since tests run on the files." : "";
  notify(`Saved ${ticks.toLocaleString()} ticks as ${path}.${reminder}`);
}
