import { ClipboardPaste, FileCode, FilePlus, Plus } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import type { ComponentType } from "../../../engine/core/component.ts";
import type { Plain } from "../../../engine/core/values.ts";
import { addScript, editEntity } from "../../../engine/document/entity-edits.ts";
import type { ScriptInfo } from "../../../src-main/library/importers/script.ts";
import { assetName, catalog, refTo } from "../../state/assets.ts";
import { componentTypes } from "../../state/component-types.ts";
import { assignOnceMade } from "../../state/scene-actions.ts";
import { inWords } from "../../ui/fields/words.ts";
import { componentIcon } from "../../ui/icons.ts";
import { Picker, type PickerItem } from "../../ui/Picker.tsx";
import { useLatest } from "../../ui/use-latest.ts";
import { createScript } from "./new-script.ts";
import { copiedPart } from "./part-commands.ts";
import { addAdjusted, replaceValues } from "./part-edits.ts";
import { editEach, type Subjects } from "./source.ts";

export function attachScript(subjects: Subjects, source: AssetRef, fields?: Plain): void {
  editEach(subjects, "Add Script", (draft, id, record) => {
    addScript(draft, id, record, source);
    if (fields) editEntity(draft, id, ({ scripts }) => void Object.assign(scripts?.at(-1) ?? {}, { fields }));
  });
}

function add(subjects: Subjects, type: ComponentType, values?: Plain): void {
  editEach(subjects, `Add ${inWords(type.name)}`, (draft, id, record) => {
    addAdjusted(draft, id, record, type);
    if (values) replaceValues(draft, id, record, { component: type.name }, type.fields, values);
  });
}

function additions(subjects: Subjects): PickerItem[] {
  const { records } = subjects;
  const types = componentTypes()
    .filter(({ name }) => name !== "transform" && !records.every((record) => record.components?.[name]))
    .sort((a, b) => a.name.localeCompare(b.name));
  const items: PickerItem[] = [
    ...types.map((type) => ({
      key: type.name,
      label: inWords(type.name),
      detail: type.help,
      icon: componentIcon(type.name),
      pick: () => add(subjects, type),
    })),
    ...catalog.entries
      .filter(({ kind, data }) => kind === "script" && (data as ScriptInfo | undefined)?.fields)
      .map((script) => ({
        key: script.id,
        label: inWords(assetName(script.path)),
        detail: script.path,
        icon: FileCode,
        pick: () => attachScript(subjects, refTo(script)),
      })),
    {
      key: "new script",
      label: "New Script",
      icon: FilePlus,
      pick: () => assignOnceMade(createScript(records[0].name ?? ""), (script) => attachScript(subjects, script)),
    },
  ];
  const copied = copiedPart();
  const type = types.find(({ name }) => name === copied?.part.component);
  if (!copied || !(type || copied.script)) return items;
  const pick = (): void =>
    type ? add(subjects, type, copied.values) : attachScript(subjects, copied.script as AssetRef, copied.values);
  return [{ key: "paste copied", label: `Paste ${copied.title}`, icon: ClipboardPaste, pick }, ...items];
}

const AddButton = memo(function AddButton({ items }: { items(): PickerItem[] }): ReactNode {
  return (
    <div className="section section-actions" style={{ padding: 10 }}>
      <Picker items={items}>
        <button type="button" className="button">
          <Plus /> Add Component
        </button>
      </Picker>
    </div>
  );
});

export function AddComponent({ subjects }: { subjects: Subjects }): ReactNode {
  return <AddButton items={useLatest(() => additions(subjects))} />;
}
