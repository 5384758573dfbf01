// When the project cannot be saved to, the page holds the only copy of the unsaved work.

// Not loaded on demand, since the backend that would serve it may be gone.
import { strToU8, zipSync } from "fflate";
import { create } from "zustand";
import { useDocuments } from "./documents.ts";
import { useSession } from "./session.ts";

/** What stops every save for now. */
export const useOutage = create<{ isBackendLost?: boolean; isFolderGone?: boolean }>(() => ({}));

/** Downloads each unsaved file as a save would write it, in an archive laid out like the project. */
export function downloadUnsavedWork(): void {
  const unsaved = useDocuments.getState().open.filter(({ isDirty }) => isDirty);
  const files = unsaved.map(({ path, textToSave }) => [
    `assets/${path}`.replace("assets/../", ""),
    strToU8(textToSave),
  ]);
  const href = URL.createObjectURL(new Blob([zipSync(Object.fromEntries(files)) as Uint8Array<ArrayBuffer>]));
  const download = `${useSession.getState().project?.name}-unsaved.zip`;
  Object.assign(document.createElement("a"), { href, download }).click();
  URL.revokeObjectURL(href);
}
