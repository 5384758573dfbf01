import type { AssetRef } from "../../engine/core/assets.ts";
import { runningValues } from "../../engine/core/values.ts";
import { WHOLE } from "../../engine/document/formats.ts";
import { projectFields, SETTINGS_PATH } from "../../engine/settings.ts";
import { api, backendEvents, listenToBackend, readDocument } from "./api.ts";
import { applyLibraryUpdate, catalog, refreshAssets, useAssets } from "./assets.ts";
import { followConflicts } from "./conflicts.ts";
import { openEntities, openObject, reloadUnlistedDocuments } from "./documents.ts";
import { logProblem, reportFailure } from "./messages.ts";
import type { FileVersion } from "./open-document.ts";
import { followOutsideEdits } from "./outside-edits.ts";
import { offerRecovery } from "./recovery.ts";
import { useOutage } from "./rescue.ts";
import { showScene } from "./scene.ts";
import { showingProject } from "./session.ts";
import { followShaderEdits, restoreBrokenPrograms } from "./shaders.ts";

const FIRST_FRAMES_MS = 500;

async function startSceneRef(): Promise<AssetRef | null> {
  return runningValues(projectFields, (await openObject(SETTINGS_PATH)).records.get(WHOLE)).startScene;
}

/** Reads the start scene by its reference's path, while the library is still being listed. */
async function readAhead(): Promise<{ path: string; file: FileVersion } | undefined> {
  const startScene = await startSceneRef();
  const path = startScene?.path ?? startScene?.asset;
  return path === undefined ? undefined : { path, file: await readDocument(path) };
}

async function openStartScene(ahead: ReturnType<typeof readAhead>): Promise<void> {
  const scene = catalog.find(await startSceneRef()) ?? catalog.entries.find(({ kind }) => kind === "scene");
  if (!scene) return;
  const { path, file } = (await ahead) ?? {};
  const isCurrent = path === scene.path && file?.hash === useAssets.getState().files.get(path)?.hash;
  showScene(await openEntities(scene.path, isCurrent ? file : undefined));
}

/** A connection may drop while the backend lives, so it counts as lost only if a new one fails. */
function followBackend(): Promise<void> {
  return listenToBackend(() =>
    followBackend().then(
      () => refreshAssets([]),
      () => useOutage.setState({ isBackendLost: true }),
    ),
  );
}

/** Loads the project that the backend has open. */
export async function loadProject(): Promise<void> {
  followShaderEdits();
  followConflicts();
  followOutsideEdits();
  addEventListener("focus", () => reloadUnlistedDocuments());
  const ahead = readAhead().catch(() => undefined);
  const abandoned = await api.findUnsavedWork();
  backendEvents.on((event) => {
    if (event.type === "library") applyLibraryUpdate(event);
    else if (event.type === "problem") logProblem(event.problem);
    else if (event.type === "folder") useOutage.setState({ isFolderGone: event.isGone });
  });
  await followBackend();
  await refreshAssets("documents");
  await restoreBrokenPrograms();
  await openStartScene(ahead).catch(reportFailure);
  setTimeout(() => showingProject.emit(), FIRST_FRAMES_MS);
  await offerRecovery(abandoned);
}
