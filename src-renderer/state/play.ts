import { create } from "zustand";
import { api } from "./api.ts";
import { showPanel } from "./layout.ts";
import { useLog } from "./messages.ts";
import { inOrder } from "./open-document.ts";
import { lastScenePath } from "./scene-tabs.ts";

/** `run` is replaced for each Play, and `address` comes once it is built. */
export const usePlay = create<{ run?: object; address?: string }>(() => ({}));

/** What the game has saved in Play, as JSON. It lasts while the project is open. */
export const useSavedData = create<{ text: string }>(() => ({ text: "" }));

/** Plays the open scene with all unsaved work, and saves nothing. */
export async function play(): Promise<void> {
  const run = {};
  const isCurrent = (): boolean => usePlay.getState().run === run;
  usePlay.setState({ run, address: undefined });
  useLog.setState({ lines: [] });
  try {
    const address = await inOrder(() => api.play({ scene: lastScenePath() }));
    if (!isCurrent()) return;
    usePlay.setState({ address });
    showPanel("game");
  } catch (error) {
    if (isCurrent()) stop();
    showPanel("console");
    throw error;
  }
}

export function stop(): void {
  usePlay.setState({ run: undefined, address: undefined });
  showPanel("scene");
}
