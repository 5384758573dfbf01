import { MousePointerClick } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { isEqual } from "../../../engine/core/equal.ts";
import { editEntity } from "../../../engine/document/entity-edits.ts";
import { type EntityRecord, type Override, scriptId } from "../../../engine/document/entity-record.ts";
import { refTo } from "../../state/assets.ts";
import { assetDropTarget } from "../../ui/asset-drag.ts";
import { Empty } from "../../ui/Empty.tsx";
import { Checkbox } from "../../ui/fields/Checkbox.tsx";
import { TextInput } from "../../ui/fields/TextInput.tsx";
import { AddComponent, attachScript } from "./AddComponent.tsx";
import { ComponentSection } from "./ComponentSection.tsx";
import { PrefabSection } from "./prefab/PrefabSection.tsx";
import { ScriptSection } from "./ScriptSection.tsx";
import { editEach, type Subjects, useSource } from "./source.ts";

const MEMBER_DEFAULTS = { name: "", enabled: true, tags: [] };

function Identity({ subjects }: { subjects: Subjects }): ReactNode {
  const { source, ids, records } = subjects;
  const set = <Name extends keyof typeof MEMBER_DEFAULTS>(label: string, name: Name, value: Override[Name]): void =>
    editEach(subjects, label, (draft, id) =>
      editEntity(draft, id, (target, isOverride) => {
        target[name] = value;
        if (!isOverride && isEqual(value, MEMBER_DEFAULTS[name])) delete target[name];
      }),
    );
  const textProps = (name: "name" | "tags"): { value: string; isMixed: boolean; className: string } => ({
    value: [records[0][name] ?? []].flat().join(", "),
    isMixed: records.some((record) => !isEqual(record[name], records[0][name])),
    className: source.noteOf(ids, { name })?.isMarked ? "input overridden" : "input",
  });
  const tagsIn = (text: string): string[] => [...new Set(text.split(",").map((tag) => tag.trim()))].filter(Boolean);
  return (
    <>
      <div className="inspector-title">
        <Checkbox
          label="Enabled"
          values={records.map(({ enabled }) => enabled ?? true)}
          onChange={(enabled) => set(enabled ? "Enable" : "Disable", "enabled", enabled)}
        />
        <TextInput aria-label="Name" {...textProps("name")} onCommit={(name) => set("Rename", "name", name)} />
        {ids.length > 1 && <span className="muted selection-count">{ids.length.toLocaleString()} selected</span>}
      </div>
      <div className="field-row inspector-tags">
        <span className="field-label">Tags</span>
        <TextInput
          aria-label="Tags"
          placeholder="enemy, flying"
          {...textProps("tags")}
          onCommit={(text) => set("Set Tags", "tags", tagsIn(text))}
        />
      </div>
    </>
  );
}

/** Shows what all of the entities have in common. */
export function EntityInspector({ selected }: { selected: readonly string[] }): ReactNode {
  const { source } = useSource();
  useSyncExternalStore(source.subscribe, source.revision);
  const ids = selected.filter((id) => source.record(id));
  if (ids.length === 0) return <Empty icon={MousePointerClick} text="Select an entity or an asset to edit it here." />;
  const records = ids.map((id) => source.record(id) as EntityRecord);
  const subjects = { source, ids, records };
  const { components = {}, scripts = [] } = records[0];
  const names = Object.keys(components).filter((name) => records.every((record) => record.components?.[name]));
  const shared = scripts.filter((entry) =>
    records.every((record) => record.scripts?.some((other) => scriptId(other) === scriptId(entry))),
  );
  return (
    <div className="scroll" {...assetDropTarget(["script"], (script) => attachScript(subjects, refTo(script)))}>
      {source.banner}
      <Identity subjects={subjects} />
      {ids.length === 1 && <PrefabSection id={ids[0]} />}
      {[...new Set([names.includes("ui") ? "ui" : "transform", ...names])].map((name) => (
        <ComponentSection key={name} subjects={subjects} name={name} />
      ))}
      {shared.map((entry) => (
        <ScriptSection key={scriptId(entry)} subjects={subjects} entry={entry} />
      ))}
      <AddComponent subjects={subjects} />
    </div>
  );
}
