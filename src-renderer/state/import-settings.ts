// Import settings are written at once, since only a new import can show their effect. They can still be undone.

import { create } from "zustand";
import type { Plain } from "../../engine/core/values.ts";
import type { Change } from "../../engine/document/records.ts";
import type { LibraryFile } from "../../src-main/library/types.ts";
import { api } from "./api.ts";
import { refreshAssets, useAssets } from "./assets.ts";
import { recordEdit } from "./history.ts";
import { reportFailure } from "./messages.ts";

/** A drag would otherwise start an import at every step. */
const PAUSE_MS = 120;

/** By asset id, the settings that the backend has yet to confirm. */
const useUnconfirmed = create<Record<string, Plain | undefined>>(() => ({}));
let timer: ReturnType<typeof setTimeout> | undefined;
let sending: Promise<void> = Promise.resolve();

async function send(): Promise<void> {
  const sent = useUnconfirmed.getState();
  const changes = [...useAssets.getState().files.values()]
    .filter(({ id }) => sent[id])
    .map(({ id, path, settings }) => {
      const removed = Object.keys(settings).map((name) => [name, null]);
      return [path, { ...Object.fromEntries(removed), ...sent[id] }];
    });
  await api.changeImportSettings({ changes: Object.fromEntries(changes) }).catch(reportFailure);
  await refreshAssets([]);
  const newer = Object.entries(useUnconfirmed.getState()).filter(([id, settings]) => sent[id] !== settings);
  useUnconfirmed.setState(Object.fromEntries(newer), true);
}

const importSettings = {
  path: "import settings",
  apply(change: Change<Plain>): void {
    useUnconfirmed.setState(Object.fromEntries(change.map(({ id, after }) => [id, after])));
    clearTimeout(timer);
    timer = setTimeout(() => {
      sending = sending.then(send).catch(reportFailure);
    }, PAUSE_MS);
  },
};

/** The settings of each file, with defaults left out. Renders again when they change. */
export function useImportSettings(files: readonly (LibraryFile | undefined)[]): Plain[] {
  const unconfirmed = useUnconfirmed();
  return files.map((file) => (file && (unconfirmed[file.id] ?? file.settings)) ?? {});
}

/** `changes` is by path. A setting that is undefined goes back to its default. */
export function setImportSettings(label: string, changes: Readonly<Record<string, Plain>>): void {
  const change = Object.entries(changes).flatMap(([path, changed]) => {
    const file = useAssets.getState().files.get(path);
    if (!file?.id) return [];
    const before = useUnconfirmed.getState()[file.id] ?? file.settings;
    const kept = Object.entries({ ...before, ...changed }).filter(([, value]) => value !== undefined);
    return { id: file.id, before, after: Object.fromEntries(kept) };
  });
  importSettings.apply(change);
  recordEdit(label, importSettings, change);
}
