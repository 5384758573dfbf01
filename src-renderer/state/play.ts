import { create } from "zustand";
import type { AssetRef } from "../../engine/core/assets.ts";
import { Signal } from "../../engine/core/signal.ts";
import { forEachAssetRef } from "../../engine/document/references.ts";
import type { PlayStatus, ToGame } from "../../engine/player/messages.ts";
import { parseReplay, type Replay } from "../../engine/replay/replay.ts";
import { api, readDocument } from "./api.ts";
import { useAssets } from "./assets.ts";
import { showPanel } from "./layout.ts";
import { useLog } from "./messages.ts";
import { inOrder } from "./open-document.ts";
import { lastScenePath } from "./scene-tabs.ts";

interface PlayState {
  /** Replaced for each Play. */
  run?: { replay?: Replay; replayPath?: string };
  /** Comes once it is built. `scene` and `assets` are ids. */
  build?: { folder: string; scene: string; assets: readonly string[] };
  /** Each plays one game. After Stop, the next one loads the engine while it waits, unseen. */
  frame?: { id: number; page: string; isReady?: boolean };
  /** The game has drawn, and takes commands. */
  isRunning?: boolean;
  isPaused?: boolean;
}

export const usePlay = create<PlayState>(() => ({}));

/** Apart from `usePlay`, because it changes many times a second. */
export const usePlayStatus = create<{ status?: PlayStatus; isStuck?: boolean }>(() => ({}));

/** What lasts from one Play to the next. `screen` is a key of `SCREENS`. */
export const usePlayOptions = create<{ speed: number; screen: string }>(() => ({ speed: 1, screen: "Fit Panel" }));

/** What the game has saved in Play, as JSON. It lasts while the project is open. */
export const useSavedData = create<{ text: string }>(() => ({ text: "" }));

/** The Game panel passes these on to the game. */
export const toGame = new Signal<[ToGame]>();

export function refsIn(value: unknown): AssetRef[] {
  const refs: AssetRef[] = [];
  forEachAssetRef(value, (ref) => refs.push(ref));
  return refs;
}

let frameCount = 0;

function stopped(): PlayState {
  const { build, frame } = usePlay.getState();
  const next = build && frame ? { id: ++frameCount, page: frame.page } : frame;
  return { run: undefined, build: undefined, frame: next, isRunning: false, isPaused: false };
}

async function start(run: NonNullable<PlayState["run"]>, scene: AssetRef | undefined): Promise<void> {
  const isCurrent = (): boolean => usePlay.getState().run === run;
  usePlay.setState({ ...stopped(), run });
  useLog.setState({ lines: [] });
  try {
    const wanted = { scene, also: refsIn(run.replay?.events) };
    // Out of turn, so that no save waits for a long import.
    if (useAssets.getState().progress) await api.importForPlay(wanted);
    const { page, ...build } = await inOrder(() => api.play(wanted));
    if (!isCurrent()) return;
    const { frame } = usePlay.getState();
    // One that is not ready may have been given the process of a game that is stuck.
    usePlay.setState({ build, frame: frame?.isReady && frame.page === page ? frame : { id: ++frameCount, page } });
    showPanel("game");
  } catch (error) {
    if (isCurrent()) stop();
    showPanel("console");
    throw error;
  }
}

/** Plays the open scene with all unsaved work, and saves nothing. */
export function play(): Promise<void> {
  const asset = lastScenePath();
  return start({}, asset === undefined ? undefined : { asset });
}

export async function playReplay(replayPath: string): Promise<void> {
  const replay = parseReplay(replayPath, (await readDocument(replayPath)).text);
  await start({ replay, replayPath }, replay.scene);
}

export function stop(): void {
  usePlay.setState(stopped());
  showPanel("scene");
}
