import "./input-map.css";
import { Gamepad2, Plus, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { isPlain, type Plain, runningValues } from "../../../../engine/core/values.ts";
import { WHOLE } from "../../../../engine/document/formats.ts";
import { inputMapField, type NamedInput } from "../../../../engine/input/input-map.ts";
import { SETTINGS_PATH } from "../../../../engine/settings.ts";
import { useObjectDocument } from "../../../state/documents.ts";
import { FieldRows } from "../../../ui/fields/FieldRows.tsx";
import { TextInput } from "../../../ui/fields/TextInput.tsx";
import { IconButton } from "../../../ui/IconButton.tsx";
import { Section } from "../Section.tsx";
import { askForControl } from "./BindDialog.tsx";
import { controlIcon, controlLabel } from "./control-names.ts";

const { fields } = inputMapField.item;

interface ControlsProps {
  label: string;
  /** What is being bound, for the dialog and for screen readers. */
  name: string;
  controls: string[];
  onChange(controls: string[]): void;
}

function ControlsRow({ label, name, controls, onChange }: ControlsProps): ReactNode {
  const bind = async (): Promise<void> => {
    const control = await askForControl(name);
    if (control && !controls.includes(control)) onChange([...controls, control]);
  };
  return (
    <div className="field-row">
      <span className="field-label ellipsis">{label}</span>
      <div className="field-value control-list">
        {[...new Set(controls)].map((control) => {
          const Icon = controlIcon(control);
          const unbind = (): void => onChange(controls.filter((other) => other !== control));
          return (
            <span key={control} className="control-chip" title={control}>
              <Icon className="muted" />
              {controlLabel(control)}
              <IconButton icon={X} label={`Unbind ${control} from ${name}`} onClick={unbind} />
            </span>
          );
        })}
        <IconButton icon={Plus} label={`Bind ${name}`} onClick={bind} />
      </div>
    </div>
  );
}

interface EntryProps {
  entry: NamedInput;
  isRepeat: boolean;
  set(member: string, value: unknown): void;
  remove(): void;
}

function InputEntry({ entry, isRepeat, set, remove }: EntryProps): ReactNode {
  const { name, type, player } = entry;
  const controlsRow = (member: "controls" | "negative", label: string, bound: string): ReactNode => (
    <ControlsRow label={label} name={bound} controls={entry[member]} onChange={(controls) => set(member, controls)} />
  );
  return (
    <fieldset className="input-entry" aria-label={name}>
      <div className="input-entry-title">
        <TextInput aria-label="Input name" value={name} onCommit={(text) => set("name", text.trim())} />
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={remove} />
      </div>
      {isRepeat && (
        <p className="section-note warning">Player {player} has this name already, so scripts read the first.</p>
      )}
      <FieldRows fields={{ type: fields.type, player: fields.player }} values={entry} onChange={set} />
      {type === "axis" && controlsRow("negative", "Negative", `${name} negative`)}
      {type === "axis"
        ? controlsRow("controls", "Positive", `${name} positive`)
        : controlsRow("controls", "Controls", name)}
    </fieldset>
  );
}

/** Edits the `input` member of the project settings. */
export function InputMapSection(): ReactNode {
  const file = useObjectDocument(SETTINGS_PATH);
  if (!file) return null;
  const stored: Plain[] = Array.isArray(file.values.input) ? file.values.input.filter(isPlain) : [];
  const entries = stored.map((given) => runningValues(fields, given));
  const write = (label: string, input: Plain[]): void =>
    file.document.edit(label, (draft) => draft.set(WHOLE, { ...draft.get(WHOLE), input }));
  const add = (): void => {
    let count = 1;
    while (entries.some(({ name }) => name === `input${count}`)) count++;
    write("Add Input", [...stored, { name: `input${count}` }]);
  };
  return (
    <Section title="Input Map" icon={Gamepad2} actions={<IconButton icon={Plus} label="Add Input" onClick={add} />}>
      {entries.length === 0 && (
        <p className="section-note muted">Add a name such as “jump”, and press the keys and buttons that do it.</p>
      )}
      {[...entries.keys()].map((at) => (
        <InputEntry
          key={at}
          entry={entries[at]}
          isRepeat={
            entries.findIndex(({ name, player }) => name === entries[at].name && player === entries[at].player) < at
          }
          set={(member, value) => write("Edit Input", stored.with(at, { ...stored[at], [member]: value }))}
          remove={() => write("Remove Input", stored.toSpliced(at, 1))}
        />
      ))}
    </Section>
  );
}
