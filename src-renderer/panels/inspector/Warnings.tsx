import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ComponentType } from "../../../engine/core/component.ts";
import { useDocuments } from "../../state/documents.ts";
import { inWords } from "../../ui/fields/words.ts";
import { addAdjusted } from "./part-edits.ts";
import { WARNINGS } from "./sections.ts";
import { editEach, type Subjects } from "./source.ts";
import type { Warning } from "./warning-rules.ts";

export function WarningNote({ message, fix }: Warning): ReactNode {
  return (
    <div className="inspector-warning" role="note">
      <TriangleAlert className="warning" />
      <span className="spacer">{message}</span>
      {fix && (
        <button type="button" className="button" onClick={async () => fix.run()}>
          {fix.title}
        </button>
      )}
    </div>
  );
}

/** For one entity. */
export function ComponentWarnings({ subjects, type }: { subjects: Subjects; type: ComponentType }): ReactNode {
  // A rule may read the project's settings or any other document.
  useDocuments();
  const [[id], [record]] = [subjects.ids, subjects.records];
  const lacking = (type.requires ?? [])
    .filter(({ name }) => !record.components?.[name])
    .map((needed): Warning => {
      const title = `Add ${inWords(needed.name)}`;
      return {
        message: `This needs the ${inWords(needed.name)} component.`,
        fix: { title, run: () => editEach(subjects, title, (draft) => addAdjusted(draft, id, record, needed)) },
      };
    });
  const found = WARNINGS.flatMap(({ component, check }) => (component === type.name && check(id, record)) || []);
  return [...lacking, ...found].map((warning) => <WarningNote key={warning.message} {...warning} />);
}
