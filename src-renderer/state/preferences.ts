import type { StoreApi } from "zustand";
import { isPlain } from "../../engine/core/values.ts";
import { api } from "./api.ts";

const SAVE_DELAY_MS = 250;

/** Returns a function to call on each change. The value is read and stored once the changes pause. */
export function preferenceSaver(name: string, read: () => unknown): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A lost preference is not worth an error message, and a lost backend has its own.
  const save = (): unknown => api.setPreference({ name, value: read() }).catch(() => undefined);
  return () => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_DELAY_MS);
  };
}

/** Fills a store of JSON values from the user's preferences, and keeps its changes there. */
export async function keepInPreferences<State extends object>(name: string, store: StoreApi<State>): Promise<void> {
  const initial = store.getState();
  const saved = await api.getPreference({ name }).catch(() => undefined);
  const save = preferenceSaver(name, store.getState);
  if (store.getState() !== initial) save();
  else if (isPlain(saved)) {
    const isUsable = ([key, value]: [string, unknown]): boolean =>
      value?.constructor === initial[key as keyof State]?.constructor;
    store.setState(Object.fromEntries(Object.entries(saved).filter(isUsable)) as Partial<State>);
  }
  store.subscribe(save);
}
