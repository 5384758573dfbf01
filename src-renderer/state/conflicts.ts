import { isConflictProblem } from "../../engine/document/conflict.ts";
import { libraryChanged } from "./assets.ts";
import { openRecords, useDocuments } from "./documents.ts";
import { showPanel } from "./layout.ts";
import type { OpenDocument } from "./open-document.ts";
import { RecordDocument } from "./record-document.ts";

export function withConflicts(documents: readonly OpenDocument[]): RecordDocument<unknown>[] {
  return documents
    .filter((document) => document instanceof RecordDocument)
    .filter(({ conflicts }) => conflicts.length > 0);
}

/** Opens every file that has merge conflicts, and brings up the panel that resolves them. */
export function followConflicts(): void {
  libraryChanged.on(({ files }) => {
    for (const { path, problems } of files) {
      if (problems.some(isConflictProblem)) openRecords(path);
    }
  });
  let known = 0;
  useDocuments.subscribe(({ open }) => {
    const count = withConflicts(open).length;
    if (count > known) showPanel("conflicts");
    known = count;
  });
}
