import { ArrowRightLeft, Trash2, TriangleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import { shallow } from "zustand/shallow";
import type { Fields } from "../../../engine/core/field.ts";
import { fits, type Plain } from "../../../engine/core/values.ts";
import { type Part, valuesOf } from "../../../engine/document/overrides.ts";
import { SharedFieldRows } from "../../ui/fields/FieldRows.tsx";
import type { RowNote } from "../../ui/fields/Row.tsx";
import { inWords } from "../../ui/fields/words.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { Picker } from "../../ui/Picker.tsx";
import { writeValues } from "./part-edits.ts";
import { editEach, type InspectorSource, type Subjects } from "./source.ts";

const NO_VALUES: Plain = {};

interface RowsProps {
  source: InspectorSource;
  ids: readonly string[];
  part: Part;
  fields: Fields;
  values: readonly Plain[];
  notes: Record<string, RowNote | undefined>;
}

/** A drag changes one part many times a second, and the others need not render. */
const Rows = memo(
  ({ source, ids, part, fields, values, notes }: RowsProps): ReactNode => (
    <SharedFieldRows
      fields={fields}
      values={values}
      noteOf={(name) => notes[name]}
      onChange={(name, changed) => {
        const label = `Set ${fields[name].label ?? inWords(name)}`;
        source.setField({
          label,
          part,
          name,
          field: fields[name],
          values: new Map(ids.map((id, at) => [id, changed[at]])),
        });
      }}
    />
  ),
  (old, now) =>
    (Object.keys(now) as (keyof RowsProps)[]).every(
      (key) => old[key] === now[key] || (key !== "source" && shallow(old[key], now[key])),
    ),
);

interface Props {
  subjects: Subjects;
  part: Part;
  fields: Fields;
}

/** A value whose field has been renamed or removed. It stays until the user moves or drops it. */
function Orphan({ subjects, part, fields, name, value }: Props & { name: string; value: unknown }): ReactNode {
  const moveTo = (target: string | undefined): void =>
    editEach(subjects, `${target ? "Move" : "Drop"} ${inWords(name)}`, (draft, id, record) => {
      const own = valuesOf(record, part)?.[name];
      if (own !== undefined)
        writeValues(draft, id, part, fields, { [name]: undefined, ...(target && { [target]: own }) });
    });
  const targets = Object.keys(fields).filter((other) => fits(fields[other], value));
  return (
    <div className="inspector-warning" role="note">
      <TriangleAlert className="warning" />
      <span className="spacer">
        “{name}” is no longer a field. It has {JSON.stringify(value).slice(0, 40)}.
      </span>
      {targets.length > 0 && (
        <Picker items={() => targets.map((key) => ({ key, label: inWords(key), pick: () => moveTo(key) }))}>
          <IconButton icon={ArrowRightLeft} label={`Move ${name} to a field`} />
        </Picker>
      )}
      <IconButton icon={Trash2} label={`Drop ${name}`} onClick={() => moveTo(undefined)} />
    </div>
  );
}

/** The fields of one component or script, across all the entities being inspected. */
export function PartRows({ subjects, part, fields }: Props): ReactNode {
  const { source, ids, records } = subjects;
  const values = records.map((record) => valuesOf(record, part) ?? NO_VALUES);
  const notes = Object.fromEntries(Object.keys(fields).map((name) => [name, source.noteOf(ids, { part, name })]));
  const orphans = new Map<string, unknown>();
  for (const own of values) for (const name in own) if (!Object.hasOwn(fields, name)) orphans.set(name, own[name]);
  return (
    <>
      <Rows {...{ source, ids, part, fields, values, notes }} />
      {[...orphans].map(([name, value]) => (
        <Orphan key={name} {...{ subjects, part, fields, name, value }} />
      ))}
    </>
  );
}
