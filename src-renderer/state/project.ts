import { runningValues } from "../../engine/core/values.ts";
import { WHOLE } from "../../engine/document/formats.ts";
import { projectFields, SETTINGS_PATH } from "../../engine/settings.ts";
import { api, listenToBackend } from "./api.ts";
import { applyLibraryUpdate, catalog, refreshAssets } from "./assets.ts";
import { followConflicts } from "./conflicts.ts";
import { openObject, reloadUnlistedDocuments } from "./documents.ts";
import { logProblem, reportFailure, setProblems } from "./messages.ts";
import { offerRecovery } from "./recovery.ts";
import { openScene } from "./scene.ts";
import { followShaderEdits, restoreBrokenPrograms } from "./shaders.ts";

/** Loads the project that the backend has open. */
export async function loadProject(): Promise<void> {
  followShaderEdits();
  followConflicts();
  addEventListener("focus", () => reloadUnlistedDocuments());
  const abandoned = await api.findUnsavedWork();
  await listenToBackend(
    (event) => {
      if (event.type === "library") applyLibraryUpdate(event);
      else if (event.type === "problem") logProblem(event.problem);
    },
    () =>
      setProblems("backend", [
        { severity: "error", path: "", message: "The connection to Diorama's backend was lost." },
      ]),
  );
  await refreshAssets("documents");
  await restoreBrokenPrograms();
  const { startScene } = runningValues(projectFields, (await openObject(SETTINGS_PATH)).records.get(WHOLE));
  const scene = catalog.find(startScene) ?? catalog.entries.find(({ kind }) => kind === "scene");
  if (scene) await openScene(scene.path).catch(reportFailure);
  await offerRecovery(abandoned);
}
