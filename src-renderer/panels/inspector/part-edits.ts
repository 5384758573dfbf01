// Edits to one component or script of one entity. `current` is the entity's record with prefabs expanded.

import type { ComponentType } from "../../../engine/core/component.ts";
import { isEqual } from "../../../engine/core/equal.ts";
import type { Field, Fields } from "../../../engine/core/field.ts";
import type { Plain } from "../../../engine/core/values.ts";
import { addComponent, editEntity, editScript } from "../../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { type Part, valuesOf } from "../../../engine/document/overrides.ts";
import type { Draft } from "../../../engine/document/records.ts";
import { ADJUSTMENTS } from "./adjustments.ts";

type Entities = Draft<EntityRecord>;

/** Sets some fields, and takes out those that are undefined. Defaults are left out, except from an override. */
export function writeValues(draft: Entities, id: string, part: Part, fields: Fields, values: Plain): void {
  const isOverride = !draft.get(id);
  const isKept = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && (isOverride || !(name in values) || !isEqual(value, fields[name]?.default));
  const written = (old: Plain | null | undefined): Plain =>
    Object.fromEntries(Object.entries({ ...old, ...values }).filter(isKept));
  const { component, script } = part;
  if (component === undefined) {
    editScript(draft, id, script, (entry) => {
      entry.fields = written(entry.fields);
      if (Object.keys(entry.fields).length === 0) delete entry.fields;
    });
    return;
  }
  editEntity(draft, id, (target) => {
    target.components = { ...target.components, [component]: written(target.components?.[component]) };
  });
}

/** The members of `after` that differ from `before`. */
function differences(before: Plain, after: Plain): Plain {
  return Object.fromEntries(Object.entries(after).filter(([name, value]) => !isEqual(before[name], value)));
}

export function setValue(
  draft: Entities,
  id: string,
  current: EntityRecord | undefined,
  { part, name, field }: { part: Part; name: string; field: Field },
  value: unknown,
): void {
  const before = valuesOf(current, part) ?? {};
  const after = { ...before, [name]: value };
  const adjusted = ADJUSTMENTS[part.component ?? ""]?.(id, before, after) ?? after;
  writeValues(draft, id, part, { [name]: field }, { [name]: value, ...differences(after, adjusted) });
}

/** Makes all of a part's fields these, with the default for each that is left out. */
export function replaceValues(
  draft: Entities,
  id: string,
  current: EntityRecord,
  part: Part,
  fields: Fields,
  values: Plain,
): void {
  const wanted = Object.entries(fields).map(([name, field]) => [name, name in values ? values[name] : field.default]);
  const now = Object.entries(fields).map(([name, field]) => [name, valuesOf(current, part)?.[name] ?? field.default]);
  const changed = differences(Object.fromEntries(now), Object.fromEntries(wanted));
  if (Object.keys(changed).length > 0) writeValues(draft, id, part, fields, changed);
}

export function addAdjusted(draft: Entities, id: string, current: EntityRecord, type: ComponentType): void {
  addComponent(draft, id, current, type);
  for (const { name, fields } of [type, ...(type.requires ?? [])]) {
    const values = current.components?.[name] ? undefined : ADJUSTMENTS[name]?.(id, undefined, {});
    if (values) writeValues(draft, id, { component: name }, fields, values);
  }
}
