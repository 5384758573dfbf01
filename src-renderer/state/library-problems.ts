import { libraryChanged, useAssets } from "./assets.ts";
import { documentAt, documentChanged } from "./documents.ts";
import { setProblems } from "./messages.ts";
import { isLinkedHere } from "./shaders.ts";

function showLibraryProblems(): void {
  const problems = [...useAssets.getState().files.values()].flatMap((file) => file.problems);
  // They are those of the saved text. The page finds the faults of a shader that has been typed in since.
  const current = problems.filter(({ path }) => !(documentAt(path)?.isDirty && isLinkedHere(path)));
  setProblems("library", current);
}

/** Lists what the imports found wrong. */
export function followLibraryProblems(): void {
  libraryChanged.on(showLibraryProblems);
  documentChanged.on(({ path }) => isLinkedHere(path) && showLibraryProblems());
}
