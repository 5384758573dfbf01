import type { Fields } from "../../../engine/core/field.ts";
import type { Plain } from "../../../engine/core/values.ts";
import { editEntity, editScript, removeComponent, removeScript } from "../../../engine/document/entity-edits.ts";
import { type EntityRecord, type ScriptEntry, scriptId } from "../../../engine/document/entity-record.ts";
import { type Part, type Slot, valuesOf } from "../../../engine/document/overrides.ts";
import type { Draft } from "../../../engine/document/records.ts";
import { type LiveEdit, withAxesKept } from "../../../engine/replay/edits.ts";
import type { ScriptInfo } from "../../../src-main/library/importers/script.ts";
import { catalog } from "../../state/assets.ts";
import { componentTypes } from "../../state/component-types.ts";
import { writeValues } from "../inspector/part-edits.ts";

export interface Tweak extends LiveEdit {
  entityName: string;
}

const keyOf = (entity: string, { part, name }: Slot): string =>
  JSON.stringify([entity, part?.component, part?.script, name]);

/** The last value that the user gave to each thing during one Play. */
export class Tweaks {
  readonly #byKey = new Map<string, Tweak>();

  get all(): Tweak[] {
    return [...this.#byKey.values()];
  }

  has(entity: string, slot: Slot): boolean {
    return this.#byKey.has(keyOf(entity, slot));
  }

  add(edit: LiveEdit, entityName: string): void {
    const key = keyOf(edit.entity, edit);
    const earlier = this.#byKey.get(key)?.value;
    const isSomeAxes = Array.isArray(edit.value) && Array.isArray(earlier) && earlier.some(Number.isFinite);
    const value = isSomeAxes ? (edit.value as unknown[]).map((axis, at) => axis ?? earlier[at]) : edit.value;
    // Adding or removing a part outdates what was set in it.
    for (const [other, tweak] of edit.name === undefined ? this.#byKey : []) {
      if (keyOf(tweak.entity, { part: tweak.part }) === key) this.#byKey.delete(other);
    }
    this.#byKey.set(key, { ...edit, value, entityName });
  }
}

export function entryOf(record: EntityRecord | undefined, { script }: Part): ScriptEntry | undefined {
  return record?.scripts?.find((entry) => scriptId(entry) === script);
}

function fieldsOf(record: EntityRecord | undefined, part: Part): Fields {
  if (part.component !== undefined) return componentTypes().find(({ name }) => name === part.component)?.fields ?? {};
  return (catalog.find(entryOf(record, part)?.source ?? part.script)?.data as ScriptInfo | undefined)?.fields ?? {};
}

/** What the scene has now, and would have with the tweak. `record` has prefabs expanded. */
export function valuesFor(record: EntityRecord | undefined, { part, name, value }: Tweak): [unknown, unknown] {
  if (name === undefined) return [undefined, value];
  if (!part) return [Reflect.get(record ?? {}, name), value];
  const field = fieldsOf(record, part)[name];
  const was = valuesOf(record, part)?.[name] ?? field?.default;
  return [was, field ? withAxesKept(field, value === undefined ? field.default : value, was) : value];
}

export function keepTweak(draft: Draft<EntityRecord>, record: EntityRecord, tweak: Tweak): void {
  const { entity: id, part, name } = tweak;
  const [, value] = valuesFor(record, tweak);
  if (!part) editEntity(draft, id, (target) => Reflect.set(target, name as string, value));
  else if (name === "enabled" && part.script !== undefined) {
    editScript(draft, id, part.script, (entry) => Reflect.set(entry, name, value));
  } else if (name !== undefined) writeValues(draft, id, part, fieldsOf(record, part), { [name]: value });
  else if (part.component !== undefined) {
    if (value) writeValues(draft, id, part, fieldsOf(record, part), value as Plain);
    else removeComponent(draft, id, part.component);
  } else if (!value) removeScript(draft, id, part.script);
  else if (!entryOf(record, part)) {
    editEntity(draft, id, (target) => {
      target.scripts = [...(target.scripts ?? []), value as ScriptEntry];
    });
  }
}
