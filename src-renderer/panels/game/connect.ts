import { isEqual } from "../../../engine/core/equal.ts";
import { Signal, type Stop } from "../../../engine/core/signal.ts";
import type { FromGame } from "../../../engine/player/messages.ts";
import { toGame, usePlay, usePlayOptions, usePlayStatus, useSavedData } from "../../state/play.ts";
import { resourcesWanted, showResources } from "../../state/resource-rows.ts";
import { runCommand, shortcutOf } from "../../ui/command.ts";
import { isTypingIn } from "../../ui/typing.ts";
import { showProfile } from "../profiler/frames.ts";
import { PLAY_MENU } from "./commands.ts";
import { fromGame } from "./from-game.ts";
import { showGameLogs } from "./game-logs.ts";
import { inspectLive } from "./live-inspector.tsx";
import { showLiveTree } from "./live-tree.ts";
import { replayMade } from "./save-test.ts";
import { Updates } from "./updates.ts";

/** A game that has said nothing for this long is taken to be in a loop. */
const STUCK_MS = 3000;

function watchForLoops(heard: Signal<[FromGame]>): Stop {
  let timer: number | undefined;
  const stop = heard.on(() => {
    clearTimeout(timer);
    timer = window.setTimeout(() => usePlayStatus.setState({ isStuck: !document.hidden }), STUCK_MS);
    if (usePlayStatus.getState().isStuck) usePlayStatus.setState({ isStuck: false });
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

/** Notes when `frame` has loaded the engine. */
export function awaitReady(frame: HTMLIFrameElement): Stop {
  const onMessage = ({ source, data }: MessageEvent): void => {
    if (source !== frame.contentWindow || data?.type !== "ready") return;
    usePlay.setState((play) => ({ frame: play.frame && { ...play.frame, isReady: true } }));
  };
  addEventListener("message", onMessage);
  return () => removeEventListener("message", onMessage);
}

/** Ties the editor to the game in `frame`, until stopped. The frame must be ready. */
export function connectToGame(frame: HTMLIFrameElement, folder: string): Stop {
  const { origin } = new URL(frame.src);
  const heard = new Signal<[FromGame]>();
  const onMessage = (event: MessageEvent): void => {
    const message = event.source === frame.contentWindow ? fromGame.safeParse(event.data).data : undefined;
    if (message) heard.emit(message);
  };
  const sendSpeed = (): void => toGame.emit({ type: "speed", speed: usePlayOptions.getState().speed });
  const sendStart = (): void =>
    toGame.emit({
      type: "start",
      folder,
      saved: useSavedData.getState().text,
      replay: usePlay.getState().run?.replay,
      shortcutKeys: PLAY_MENU.flat().flatMap(({ shortcut }) => shortcut?.split("+").at(-1) ?? []),
    });
  const updates = new Updates();
  const focusedAtStart = document.activeElement;
  const stops = [
    toGame.on((message) => frame.contentWindow?.postMessage(message, origin)),
    resourcesWanted.on(() => toGame.emit({ type: "list resources" })),
    usePlayOptions.subscribe(sendSpeed),
    watchForLoops(heard),
    showGameLogs(heard),
    () => updates.stop(),
  ];
  heard.on((message) => {
    const { isRunning, isPaused } = usePlay.getState();
    switch (message.type) {
      // A script has reloaded the page.
      case "ready":
        return sendStart();
      case "started":
        if (isRunning) return;
        usePlay.setState({ isRunning: true });
        stops.push(showLiveTree(heard), inspectLive(heard, updates));
        sendSpeed();
        updates.start();
        // The user may have gone on to a text box while the game loaded.
        return document.activeElement !== focusedAtStart && isTypingIn(document.activeElement)
          ? undefined
          : frame.contentWindow?.focus();
      case "status":
        if (isPaused !== message.status.isPaused) usePlay.setState({ isPaused: !isPaused });
        if (!isEqual(usePlayStatus.getState().status, message.status))
          usePlayStatus.setState({ status: message.status });
        return;
      case "saved":
        return useSavedData.setState({ text: message.text });
      case "resources":
        return showResources("game", message.rows);
      case "profile":
        return showProfile(message.profile);
      case "replay":
        return replayMade.emit(message.text);
      case "key": {
        const pressed = shortcutOf(new KeyboardEvent("keydown", message));
        const command = PLAY_MENU.flat().find(({ shortcut }) => shortcut === pressed);
        return command && void runCommand(command);
      }
    }
  });
  addEventListener("message", onMessage);
  sendStart();
  return () => {
    removeEventListener("message", onMessage);
    for (const stop of stops) stop();
    replayMade.emit(undefined);
    showResources("game", undefined);
    usePlayStatus.setState({ status: undefined, isStuck: false });
    usePlay.setState({ isRunning: false, isPaused: false });
  };
}
