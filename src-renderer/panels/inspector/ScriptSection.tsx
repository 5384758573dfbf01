import { Code, FileCode } from "lucide-react";
import type { ReactNode } from "react";
import { editScript, removeScript } from "../../../engine/document/entity-edits.ts";
import { type ScriptEntry, scriptId } from "../../../engine/document/entity-record.ts";
import type { ScriptInfo } from "../../../src-main/library/importers/script.ts";
import { assetName, useAsset } from "../../state/assets.ts";
import { openCode } from "../../state/code.ts";
import { Checkbox } from "../../ui/fields/Checkbox.tsx";
import { inWords } from "../../ui/fields/words.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { PartRows } from "./PartRows.tsx";
import { partCommands } from "./part-commands.ts";
import { Section } from "./Section.tsx";
import { editEach, type Subjects } from "./source.ts";
import { WarningNote } from "./Warnings.tsx";

/** `entry` is the first entity's. */
export function ScriptSection({ subjects, entry }: { subjects: Subjects; entry: ScriptEntry }): ReactNode {
  const asset = useAsset(entry.source);
  const fields = (asset?.data as ScriptInfo | undefined)?.fields;
  const title = inWords(assetName(asset?.path ?? entry.source.path ?? entry.source.asset));
  const part = { script: scriptId(entry) };
  const states = subjects.records.map(
    ({ scripts }) => scripts?.find((other) => scriptId(other) === part.script)?.enabled ?? true,
  );
  const enable = (enabled: boolean): void =>
    editEach(subjects, `${enabled ? "Enable" : "Disable"} ${title}`, (draft, id) =>
      editScript(draft, id, part.script, (target) => {
        target.enabled = enabled;
        if (enabled && draft.get(id)) delete target.enabled;
      }),
    );
  return (
    <Section
      title={title}
      icon={FileCode}
      isMarked={subjects.source.noteOf(subjects.ids, { part })?.isMarked}
      actions={
        <>
          <Checkbox label={`${title} enabled`} values={states} onChange={enable} />
          {asset && <IconButton icon={Code} label={`Edit ${asset.path}`} onClick={() => openCode(asset.path)} />}
        </>
      }
      menu={() => partCommands(subjects, { title, part, fields, script: entry.source })}
      onRemove={() => editEach(subjects, "Remove Script", (draft, id) => removeScript(draft, id, part.script))}
    >
      {fields ? (
        <PartRows subjects={subjects} part={part} fields={fields} />
      ) : (
        <WarningNote message={`This script is ${asset ? "broken" : "missing"}. Its values are kept.`} />
      )}
    </Section>
  );
}
