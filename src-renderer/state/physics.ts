import type { Plain } from "../../engine/core/values.ts";
import { WHOLE } from "../../engine/document/formats.ts";
import { physicsSettingsOf } from "../../engine/physics/settings.ts";
import { SETTINGS_PATH } from "../../engine/settings.ts";
import { openObject, projectSettings } from "./documents.ts";

/** Whether the project's physics back end is `arcade`, unsaved changes included. */
export function isArcade(): boolean {
  return physicsSettingsOf(projectSettings()).backend === "arcade";
}

export async function switchToRigid(): Promise<void> {
  (await openObject(SETTINGS_PATH)).edit("Switch to Rigid Physics", (draft) =>
    draft.update(WHOLE, (settings) => {
      settings.physics = { ...(settings.physics as Plain), backend: "rigid" };
    }),
  );
}
