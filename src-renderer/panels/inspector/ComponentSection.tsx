import type { ReactNode } from "react";
import { removeComponent } from "../../../engine/document/entity-edits.ts";
import { useComponentTypes } from "../../state/component-types.ts";
import { inWords } from "../../ui/fields/words.ts";
import { componentIcon } from "../../ui/icons.ts";
import { PartRows } from "./PartRows.tsx";
import { partCommands } from "./part-commands.ts";
import { Section } from "./Section.tsx";
import { CUSTOM_SECTIONS } from "./sections.ts";
import { editEach, type Subjects } from "./source.ts";
import { ComponentWarnings, WarningNote } from "./Warnings.tsx";

export function ComponentSection({ subjects, name }: { subjects: Subjects; name: string }): ReactNode {
  const { source, ids, records } = subjects;
  const type = useComponentTypes().find((known) => known.name === name);
  const title = inWords(name);
  const part = { component: name };
  const Custom = ids.length === 1 && type && CUSTOM_SECTIONS[name];
  const remove = (): void => editEach(subjects, `Remove ${title}`, (draft, id) => removeComponent(draft, id, name));
  return (
    <Section
      title={title}
      icon={componentIcon(name)}
      isMarked={source.noteOf(ids, { part })?.isMarked}
      menu={() => partCommands(subjects, { title, part, fields: type?.fields })}
      onRemove={name === "transform" ? undefined : remove}
    >
      {type ? (
        <PartRows subjects={subjects} part={part} fields={type.fields} />
      ) : (
        <WarningNote message="There is no such component. Its values are kept." />
      )}
      {type && ids.length === 1 && <ComponentWarnings subjects={subjects} type={type} />}
      {Custom && <Custom id={ids[0]} record={records[0]} values={records[0].components?.[name] ?? {}} />}
    </Section>
  );
}
