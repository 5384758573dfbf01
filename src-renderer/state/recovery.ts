import { SETTINGS_PATH } from "../../engine/settings.ts";
import type { AbandonedWork, UnsavedWork } from "../../src-main/project/journal.ts";
import { ask } from "../ui/Dialog.tsx";
import { api } from "./api.ts";
import { catalog, useAssets } from "./assets.ts";
import { openCode } from "./code.ts";
import { openRecords, openText } from "./documents.ts";
import { reportFailure } from "./messages.ts";
import { inOrder } from "./open-document.ts";

export async function recover(work: UnsavedWork): Promise<void> {
  const path = catalog.find(work.asset)?.path ?? work.path;
  const isGone = path !== SETTINGS_PATH && !useAssets.getState().files.has(path.replace(/\.meta$/, ""));
  const isText = work.text !== undefined;
  const open = isText ? openText : openRecords;
  (await open(path, isGone ? { text: isText ? "" : "{}", hash: "" } : undefined)).recover(work);
  if (isText) await openCode(path);
}

/** Work that is neither recovered nor discarded is offered again next time. */
export async function offerRecovery(found: readonly AbandonedWork[]): Promise<void> {
  if (found.length === 0) return;
  const lines = found.map(({ work, time }) => {
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return `${work.path.replace("../", "")} · ${when}`;
  });
  const text = `The editor closed before these were saved:\n\n${lines.join("\n")}`;
  const answer = await ask("Recover unsaved work?", text, ["Discard", "Recover"]);
  const names: string[] = [];
  for (const { name, work } of answer ? found : []) {
    await (answer === "Recover" ? recover(work) : Promise.resolve()).then(() => names.push(name), reportFailure);
  }
  await inOrder(() => api.forgetUnsavedWork({ names }));
}
