import { FileCode, FilePlus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import {
  addComponent,
  addScript,
  editEntity,
  removeComponent,
  setField,
} from "../../../engine/document/entity-edits.ts";
import type { EntityRecord, Override } from "../../../engine/document/entity-record.ts";
import { scriptId } from "../../../engine/document/entity-record.ts";
import type { ScriptInfo } from "../../../src-main/library/importers/script.ts";
import { assetName, catalog, refTo } from "../../state/assets.ts";
import { componentTypes, useComponentTypes } from "../../state/component-types.ts";
import { editScene } from "../../state/scene-actions.ts";
import { assetDropTarget } from "../../ui/asset-drag.ts";
import { FieldRows, inWords } from "../../ui/fields/FieldRows.tsx";
import { TextInput } from "../../ui/fields/TextInput.tsx";
import { componentIcon } from "../../ui/icons.ts";
import { Picker, type PickerItem } from "../../ui/Picker.tsx";
import { createScript } from "./new-assets.ts";
import { ScriptSection } from "./ScriptSection.tsx";
import { Section } from "./Section.tsx";
import { CUSTOM_SECTIONS } from "./sections.ts";

interface Props {
  id: string;
  record: EntityRecord;
}

function ComponentSection({ id, record, name }: Props & { name: string }): ReactNode {
  const type = useComponentTypes().find((known) => known.name === name);
  const values = record.components?.[name] ?? {};
  const Custom = CUSTOM_SECTIONS[name];
  const remove = (): void => editScene(`Remove ${inWords(name)}`, (draft) => removeComponent(draft, id, name));
  return (
    <Section title={inWords(name)} icon={componentIcon(name)} onRemove={name === "transform" ? undefined : remove}>
      {type ? (
        <FieldRows
          fields={type.fields}
          values={values}
          onChange={(member, value) =>
            editScene(`Set ${inWords(member)}`, (draft) => setField(draft, id, type, member, value))
          }
        />
      ) : (
        <p className="section-note">There is no such component. Its values are kept.</p>
      )}
      {Custom && <Custom id={id} record={record} values={values} />}
    </Section>
  );
}

export function EntityInspector({ id, record }: Props): ReactNode {
  const set = (label: string, values: Override): void =>
    editScene(label, (draft) => editEntity(draft, id, (target) => void Object.assign(target, values)));
  const attach = (source: AssetRef): void => editScene("Add Script", (draft) => addScript(draft, id, record, source));
  const additions = (): PickerItem[] => [
    ...componentTypes()
      .filter(({ name }) => name !== "transform" && !record.components?.[name])
      .map((type) => ({
        key: type.name,
        label: inWords(type.name),
        detail: type.help,
        icon: componentIcon(type.name),
        pick: () => editScene(`Add ${inWords(type.name)}`, (draft) => addComponent(draft, id, record, type)),
      })),
    ...catalog.entries
      .filter(({ kind, data }) => kind === "script" && (data as ScriptInfo | undefined)?.fields)
      .map((script) => ({
        key: script.id,
        label: inWords(assetName(script.path)),
        detail: script.path,
        icon: FileCode,
        pick: () => attach(refTo(script)),
      })),
    {
      key: "new script",
      label: "New Script",
      icon: FilePlus,
      pick: async () => attach(await createScript(record.name ?? "")),
    },
  ];
  return (
    <div className="scroll" {...assetDropTarget(["script"], (script) => attach(refTo(script)))}>
      <div className="inspector-title">
        <input
          type="checkbox"
          aria-label="Enabled"
          checked={record.enabled ?? true}
          onChange={({ target }) => set(target.checked ? "Enable" : "Disable", { enabled: target.checked })}
        />
        <TextInput aria-label="Name" value={record.name ?? ""} onCommit={(name) => set("Rename", { name })} />
      </div>
      {[...new Set(["transform", ...Object.keys(record.components ?? {})])].map((name) => (
        <ComponentSection key={name} id={id} record={record} name={name} />
      ))}
      {record.scripts?.map((entry) => (
        <ScriptSection key={scriptId(entry)} id={id} entry={entry} />
      ))}
      <div className="section section-actions" style={{ padding: 10 }}>
        <Picker items={additions}>
          <button type="button" className="button">
            <Plus /> Add Component
          </button>
        </Picker>
      </div>
    </div>
  );
}
