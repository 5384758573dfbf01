import type { Plain } from "../../engine/core/values.ts";
import { WHOLE } from "../../engine/document/formats.ts";
import { physicsSettingsOf } from "../../engine/physics/settings.ts";
import { SETTINGS_PATH } from "../../engine/settings.ts";
import { openObject, useDocuments } from "./documents.ts";
import type { RecordDocument } from "./record-document.ts";

/** Whether the project's physics back end is `arcade`, unsaved changes included. */
export function isArcade(): boolean {
  const settings = useDocuments.getState().open.find(({ path }) => path === SETTINGS_PATH);
  const values = (settings as RecordDocument<Plain> | undefined)?.records.get(WHOLE);
  return physicsSettingsOf(values ?? {}).backend === "arcade";
}

export async function switchToRigid(): Promise<void> {
  (await openObject(SETTINGS_PATH)).edit("Switch to Rigid Physics", (draft) =>
    draft.update(WHOLE, (settings) => {
      settings.physics = { ...(settings.physics as Plain), backend: "rigid" };
    }),
  );
}
