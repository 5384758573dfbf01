import { z } from "zod/mini";
import type { Stop } from "../../../engine/core/signal.ts";
import type { FromGame, ToGame } from "../../../engine/player/messages.ts";
import { api } from "../../state/api.ts";
import { catalog } from "../../state/assets.ts";
import { log, logProblem } from "../../state/messages.ts";
import { useSavedData } from "../../state/play.ts";
import { resourcesWanted, showResources } from "../../state/resource-rows.ts";
import { isLinkedHere } from "../../state/shaders.ts";

/** Project code can post anything. */
const fromGame: z.ZodMiniType<FromGame> = z.union([
  z.object({ type: z.literal("started") }),
  z.object({
    type: z.literal("resources"),
    rows: z.array(
      z.object({ path: z.string(), kind: z.string(), status: z.string(), count: z.number(), bytes: z.number() }),
    ),
  }),
  z.object({ type: z.literal("saved"), text: z.string() }),
  z.object({ type: z.literal("log"), level: z.enum(["info", "warning", "error"]), text: z.string() }),
  z.object({
    type: z.literal("problem"),
    problem: z.object({
      severity: z.enum(["error", "warning"]),
      path: z.string(),
      line: z.optional(z.number()),
      message: z.string(),
      stack: z.optional(z.string()),
    }),
  }),
]);

/** Shows what the game in `frame` reports, and sends it edits to materials and programs. */
export function connectToGame(frame: HTMLIFrameElement): Stop {
  const { origin } = new URL(frame.src);
  const onMessage = async (event: MessageEvent): Promise<void> => {
    const message = event.source === frame.contentWindow ? fromGame.safeParse(event.data).data : undefined;
    if (message?.type === "started") frame.contentWindow?.focus();
    if (message?.type === "saved") useSavedData.setState({ text: message.text });
    if (message?.type === "resources") showResources("game", message.rows);
    if (message?.type === "log") log(message);
    // Half-typed shaders reach the game too. The editor shows their faults for as long as they last.
    if (message?.type === "problem" && !isLinkedHere(message.problem.path))
      logProblem(message.problem.stack ? await api.locateError(message.problem) : message.problem);
  };
  const stopSending = catalog.changed.on((ids) => {
    const entries = ids
      .flatMap((id) => catalog.find(id) ?? [])
      .filter(({ kind }) => kind === "material" || kind === "program" || kind === "fighter");
    frame.contentWindow?.postMessage({ type: "assets", entries } satisfies ToGame, origin);
  });
  const stopAsking = resourcesWanted.on(() =>
    frame.contentWindow?.postMessage({ type: "list resources" } satisfies ToGame, origin),
  );
  addEventListener("message", onMessage);
  return () => {
    stopAsking();
    showResources("game", undefined);
    stopSending();
    removeEventListener("message", onMessage);
  };
}
