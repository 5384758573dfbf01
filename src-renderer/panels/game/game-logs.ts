import type { Signal, Stop } from "../../../engine/core/signal.ts";
import type { GameLog } from "../../../engine/live/log-queue.ts";
import type { FromGame } from "../../../engine/player/messages.ts";
import { api } from "../../state/api.ts";
import { log } from "../../state/messages.ts";
import { isLinkedHere } from "../../state/shaders.ts";

/** Puts what the game logs in the Console, in order, each line with its place in the TypeScript. */
export function showGameLogs(heard: Signal<[FromGame]>): Stop {
  const places = new Map<string | undefined, { path: string; line?: number } | undefined>();
  let shown = Promise.resolve();
  const show = async (lines: readonly GameLog[]): Promise<void> => {
    const stacks = [...new Set(lines.flatMap(({ stack }) => (stack && !places.has(stack) ? stack : [])))];
    const found = stacks.length > 0 ? await api.locateStacks({ stacks }).catch(() => []) : [];
    for (const [at, stack] of stacks.entries()) places.set(stack, found[at]);
    log(...lines.map(({ stack, ...line }) => (places.get(stack)?.path ? { ...line, ...places.get(stack) } : line)));
  };
  return heard.on((message) => {
    if (message.type !== "logs") return;
    // Half-typed shaders reach the game too. The editor shows their faults for as long as they last.
    const lines = message.lines.filter(({ path }) => !path || !isLinkedHere(path));
    shown = shown.then(() => show(lines));
  });
}
