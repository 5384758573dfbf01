import { runningValues } from "../../engine/core/values.ts";
import { WHOLE } from "../../engine/document/formats.ts";
import { projectFields, SETTINGS_PATH } from "../../engine/settings.ts";
import { listenToBackend } from "./api.ts";
import { applyLibraryUpdate, catalog, refreshAssets } from "./assets.ts";
import { openObject } from "./documents.ts";
import { logProblem, setProblems } from "./messages.ts";
import { openScene } from "./scene.ts";
import { followShaderEdits } from "./shaders.ts";

/** Loads the project that the backend has open. */
export async function loadProject(): Promise<void> {
  followShaderEdits();
  await listenToBackend(
    (event) => {
      if (event.type === "library") applyLibraryUpdate(event);
      else logProblem(event.problem);
    },
    () =>
      setProblems("backend", [
        { severity: "error", path: "", message: "The connection to Diorama's backend was lost." },
      ]),
  );
  await refreshAssets("documents");
  const { startScene } = runningValues(projectFields, (await openObject(SETTINGS_PATH)).records.get(WHOLE));
  const scene = catalog.find(startScene) ?? catalog.entries.find(({ kind }) => kind === "scene");
  if (scene) await openScene(scene.path);
}
