import { ask } from "../ui/Dialog.tsx";
import { fileName } from "./assets.ts";
import type { OpenDocument } from "./open-document.ts";

/** Call before closing a document's tab. It saves or discards as the user says, and resolves to false on Cancel. */
export async function confirmClose(document: OpenDocument): Promise<boolean> {
  if (!document.isDirty) return true;
  const question = `Save ${fileName(document.path)} before closing?`;
  const answer = await ask(question, "It has unsaved changes.", ["Don't Save", "Save"]);
  if (answer === "Save") await document.save();
  else if (answer) document.discardChanges();
  return !document.isDirty;
}
