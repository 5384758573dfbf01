import "./fields.css";
import { GripVertical, Plus, X } from "lucide-react";
import { memo, type PointerEvent, type ReactElement, type ReactNode, useState } from "react";
import { isEqual } from "../../../engine/core/equal.ts";
import type { ChoiceField, Field, Fields, ListField } from "../../../engine/core/field.ts";
import { fits, membersOf, type Plain } from "../../../engine/core/values.ts";
import { describeExpected } from "../../../engine/document/check.ts";
import { describedBy } from "../../../engine/document/field-path.ts";
import { describedParts } from "../../state/component-types.ts";
import { IconButton } from "../IconButton.tsx";
import { Picker } from "../Picker.tsx";
import { useLatest } from "../use-latest.ts";
import { type Binding, type BoundProps, isMixed, itemOf, memberOf, update, withDefaults } from "./binding.ts";
import { dragEdit } from "./drag-edit.ts";
import { EnumEditor } from "./EnumEditor.tsx";
import { itemCommands, type ListBinding, moveItem, sharedLength } from "./list-edits.ts";
import { Row, RowMenu, type RowNote } from "./Row.tsx";
import { rowCommands } from "./row-commands.ts";
import { MIXED } from "./TextInput.tsx";
import type { EditorProps } from "./types.ts";
import { ValueEditor } from "./ValueEditor.tsx";
import { inWords } from "./words.ts";

const ITEMS_AT_A_TIME = 50;

function ListItems({ field, label, binding }: BoundProps<ListField>): ReactNode {
  const [limit, setLimit] = useState(ITEMS_AT_A_TIME);
  const length = sharedLength(binding);
  const reorder = (event: PointerEvent, from: number): void => {
    const rows = [...(event.currentTarget.closest(".field-inner")?.querySelectorAll(":scope > .field") ?? [])];
    const tops = rows.map((row) => row.getBoundingClientRect().top);
    dragEdit(event, ({ clientY }) =>
      moveItem(
        binding,
        from,
        Math.max(
          0,
          tops.findLastIndex((top) => top <= clientY),
        ),
      ),
    );
  };
  const row = (index: number): ReactNode => {
    const name = `${label} ${index + 1}`;
    const { name: given } = (binding.values[0][index] ?? {}) as Plain;
    const remove = (): void => update(binding, (list) => list.toSpliced(index, 1));
    const badge = (
      <>
        <GripVertical className="list-grip" onPointerDown={(event) => reorder(event, index)} />
        <IconButton icon={X} label={`Remove ${name}`} onClick={remove} />
      </>
    );
    return (
      <FieldRow
        key={index}
        field={field.item}
        label={name}
        title={typeof given === "string" && given ? given : String(index + 1)}
        isItem
        binding={itemOf(binding, index)}
        note={{ badge, commands: () => [itemCommands(binding, index)] }}
      />
    );
  };
  return (
    <>
      {Array.from({ length: Math.min(length, limit) }, (_, index) => row(index))}
      {length > limit && (
        <button type="button" className="list-more" onClick={() => setLimit(limit * 2)}>
          Show more of {length.toLocaleString()}
        </button>
      )}
    </>
  );
}

function ListHeader({ field: { item }, label, binding }: BoundProps<ListField>): ReactNode {
  const length = sharedLength(binding);
  const isSameLength = binding.values.every((list) => list.length === length);
  const add = (value: unknown): void => update(binding as ListBinding, (list) => [...list, value]);
  const button = (onClick?: () => void): ReactElement => (
    <IconButton icon={Plus} label={`Add to ${label}`} onClick={onClick} />
  );
  return (
    <>
      <span className="muted spacer">
        {isSameLength ? (length === 0 ? "Empty" : `${length} ${length === 1 ? "item" : "items"}`) : MIXED}
      </span>
      {item.kind === "choice" ? (
        <Picker
          items={() =>
            Object.keys(item.groups).map((type) => ({ key: type, label: inWords(type), pick: () => add({ type }) }))
          }
        >
          {button()}
        </Picker>
      ) : (
        button(() => add(item.default))
      )}
    </>
  );
}

/** Changing the type keeps the members that the new one has too. */
function withType({ groups }: ChoiceField, value: Plain, type: string): Plain {
  const members = groups[type];
  const kept = Object.entries(value).filter(
    ([name, member]) => Object.hasOwn(members, name) && fits(members[name], member),
  );
  return { type, ...Object.fromEntries(kept) };
}

/** Naming another field drops the value that was meant for the last, unless it suits this one too. */
function withMember(fields: Fields, group: Plain, name: string, value: unknown): Plain {
  const changed = { ...group, [name]: value };
  for (const [other, field] of Object.entries(fields)) {
    if (field.kind !== "data" || field.like !== name) continue;
    if (!fits(describedBy(field, changed, describedParts()), changed[other])) delete changed[other];
  }
  return changed;
}

/** What a field shows beside its title, and below it. */
function partsOf({ field, label, binding }: BoundProps): { control?: ReactNode; children?: ReactNode } {
  const group = binding as Binding<Plain>;
  const members = (fields: Fields): ReactNode =>
    Object.keys(fields).length > 0 && (
      <Members
        fields={fields}
        values={group.values}
        onChange={(name, values) => group.set(group.values.map((own, at) => withMember(fields, own, name, values[at])))}
      />
    );
  if (field.kind === "list") {
    const props = { field, label, binding: binding as ListBinding };
    return {
      control: <ListHeader {...props} />,
      children: sharedLength(props.binding) > 0 && <ListItems {...props} />,
    };
  }
  if (field.kind === "group") return { control: <span className="spacer" />, children: members(field.fields) };
  if (field.kind === "choice") {
    const type = group.values[0].type as string;
    const differs = isMixed(memberOf(group, "type"));
    const control = (
      <EnumEditor
        field={membersOf(field, {}).type as never}
        label={`${label} type`}
        value={type}
        isMixed={differs}
        onChange={(wanted) => update(group, (value) => withType(field, value, wanted))}
      />
    );
    return { control, children: !differs && members(field.groups[type]) };
  }
  const editor = <ValueEditor field={field} label={label} binding={binding} />;
  if (field.kind !== "gradient" && field.kind !== "curve") return { control: editor };
  return { control: <span className="muted spacer">{isMixed(binding) && MIXED}</span>, children: editor };
}

function FieldRow(props: BoundProps & { title?: string; isItem?: boolean; note?: RowNote }): ReactNode {
  const { field, label, title = label, isItem, note } = props;
  const binding = withDefaults(props.binding, field);
  const misfit = props.binding.values.find((value) => value !== undefined && !fits(field, value));
  return (
    <>
      <Row
        title={title}
        help={field.help}
        isItem={isItem}
        note={note}
        commands={() => [rowCommands(field, misfit === undefined ? binding : props.binding)]}
        {...partsOf({ field, label, binding })}
      />
      {misfit !== undefined && (
        <p className="field-misfit error">
          The file has {JSON.stringify(misfit).slice(0, 60)} where it needs {describeExpected(field)}.
        </p>
      )}
    </>
  );
}

function isShown(field: Field, fields: Fields, values: Plain): boolean {
  const conditions = Object.entries(field.when ?? {});
  return (
    !field.hidden &&
    field.kind !== "data" &&
    conditions.every(([name, allowed]) => allowed.includes(values[name] ?? fields[name]?.default))
  );
}

interface Props<Values, Changed> {
  fields: Fields;
  /** As stored, with defaults left out. */
  values: Values;
  onChange(name: string, value: Changed): void;
  noteOf?(name: string): RowNote | undefined;
}

interface MemberProps {
  name: string;
  field: Field;
  values: readonly unknown[];
  note: RowNote | undefined;
  onChange(name: string, values: readonly unknown[]): void;
}

/** Entities are mostly alike, so from one to the next few rows need to render. */
const Member = memo(
  ({ name, field, values, note, onChange }: MemberProps): ReactNode => (
    <FieldRow
      field={field}
      label={field.label ?? inWords(name)}
      note={note}
      binding={{ values, set: (changed) => onChange(name, changed) }}
    />
  ),
  (old, now) => old.note === now.note && isEqual(old.field, now.field) && isEqual(old.values, now.values),
);

function Members({ fields, values, onChange, noteOf }: Props<readonly Plain[], readonly unknown[]>): ReactNode {
  const latest = useLatest(onChange);
  const described = (field: Field): Field =>
    field.kind === "data" && field.like ? describedBy(field, values[0], describedParts()) : field;
  return Object.entries(fields)
    .map(([name, field]) => [name, described(field)] as const)
    .map(
      ([name, field]) =>
        values.every((own) => isShown(field, fields, own)) && (
          <Member
            key={name}
            {...{ name, field }}
            values={values.map((own) => own[name])}
            note={noteOf?.(name)}
            onChange={latest}
          />
        ),
    );
}

/** A labelled row for each field of several things at once. */
export function SharedFieldRows(props: Props<readonly Plain[], readonly unknown[]>): ReactNode {
  return (
    <RowMenu>
      <Members {...props} />
    </RowMenu>
  );
}

/** A labelled row for each field. */
export function FieldRows({ values, onChange, ...props }: Props<Plain, unknown>): ReactNode {
  return <SharedFieldRows {...props} values={[values]} onChange={(name, [value]) => onChange(name, value)} />;
}

/** The control for one value, with no label. One that is missing or does not fit shows as the default. */
export function FieldEditor({ field, label, value, onChange }: EditorProps): ReactNode {
  const binding = withDefaults({ values: [value], set: ([wanted]) => onChange(wanted) }, field);
  const { control, children } = partsOf({ field, label, binding });
  if (!children) return control;
  return (
    <RowMenu>
      <div className="field-value">{control}</div>
      <div className="field-inner">{children}</div>
    </RowMenu>
  );
}
