import type { AssetRef } from "../../engine/core/assets.ts";
import { runningValues } from "../../engine/core/values.ts";
import { WHOLE } from "../../engine/document/formats.ts";
import { projectFields, SETTINGS_PATH } from "../../engine/settings.ts";
import { api, backendEvents, listenToBackend } from "./api.ts";
import { applyLibraryUpdate, catalog, refreshAssets, useAssets } from "./assets.ts";
import { followConflicts } from "./conflicts.ts";
import { openObject, reloadUnlistedDocuments } from "./documents.ts";
import { followLibraryProblems } from "./library-problems.ts";
import { logProblem, reportFailure } from "./messages.ts";
import { followOutsideEdits } from "./outside-edits.ts";
import { takeReadAhead } from "./read-ahead.ts";
import { offerRecovery } from "./recovery.ts";
import { useOutage } from "./rescue.ts";
import { openScene, useScene } from "./scene.ts";
import { showingProject } from "./session.ts";
import { followShaderEdits, restoreBrokenPrograms } from "./shaders.ts";

const FIRST_FRAMES_MS = 500;

async function startSceneRef(): Promise<AssetRef | null> {
  return runningValues(projectFields, (await openObject(SETTINGS_PATH)).records.get(WHOLE)).startScene;
}

async function openStartScene(): Promise<void> {
  const scene = catalog.find(await startSceneRef()) ?? catalog.entries.find(({ kind }) => kind === "scene");
  if (!scene) return;
  const { path, file } = (await takeReadAhead()) ?? {};
  const isCurrent = path === scene.path && file?.hash === useAssets.getState().files.get(path)?.hash;
  // The user may have opened another meanwhile.
  if (!useScene.getState().scene) await openScene(scene.path, isCurrent ? file : undefined);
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
  followLibraryProblems();
  followConflicts();
  followOutsideEdits();
  addEventListener("focus", () => reloadUnlistedDocuments());
  const abandoned = await api.findUnsavedWork();
  backendEvents.on((event) => {
    if (event.type === "library") applyLibraryUpdate(event);
    else if (event.type === "problem") logProblem(event.problem);
    else if (event.type === "folder") useOutage.setState({ isFolderGone: event.isGone });
  });
  await followBackend();
  await refreshAssets("documents");
  await restoreBrokenPrograms();
  await openStartScene().catch(reportFailure);
  setTimeout(() => showingProject.emit(), FIRST_FRAMES_MS);
  await offerRecovery(abandoned);
}
