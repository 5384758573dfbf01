import { Code, FileCode } from "lucide-react";
import type { ReactNode } from "react";
import { editScript, removeScript } from "../../../engine/document/entity-edits.ts";
import { type ScriptEntry, scriptId } from "../../../engine/document/entity-record.ts";
import type { ScriptInfo } from "../../../src-main/library/importers/script.ts";
import { assetName, useAsset } from "../../state/assets.ts";
import { openCode } from "../../state/code.ts";
import { editScene } from "../../state/scene-actions.ts";
import { FieldRows, inWords } from "../../ui/fields/FieldRows.tsx";
import { IconButton } from "../../ui/IconButton.tsx";
import { Section } from "./Section.tsx";

export function ScriptSection({ id, entry }: { id: string; entry: ScriptEntry }): ReactNode {
  const asset = useAsset(entry.source);
  const fields = (asset?.data as ScriptInfo | undefined)?.fields;
  const set = (name: string, value: unknown): void =>
    editScene(`Set ${inWords(name)}`, (draft) =>
      editScript(draft, id, scriptId(entry), (target) => {
        target.fields = { ...target.fields, [name]: value };
      }),
    );
  return (
    <Section
      title={inWords(assetName(asset?.path ?? entry.source.path ?? entry.source.asset))}
      icon={FileCode}
      actions={asset && <IconButton icon={Code} label={`Edit ${asset.path}`} onClick={() => openCode(asset.path)} />}
      onRemove={() => editScene("Remove Script", (draft) => removeScript(draft, id, scriptId(entry)))}
    >
      {fields ? (
        <FieldRows fields={fields} values={entry.fields ?? {}} onChange={set} />
      ) : (
        <p className="section-note">This script is {asset ? "broken" : "missing"}. Its values are kept.</p>
      )}
    </Section>
  );
}
