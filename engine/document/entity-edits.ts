// Edits that work alike on a scene's own entities and, as overrides, on those inside its prefab instances.

import { generateKeyBetween } from "fractional-indexing";
import type { ComponentType } from "../core/component.ts";
import { isEqual } from "../core/equal.ts";
import type { Plain } from "../core/values.ts";
import { type EntityRecord, type Override, type ScriptEntry, scriptId } from "./entity-record.ts";
import type { Draft } from "./records.ts";

type Entities = Draft<EntityRecord>;

export function newEntityId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => (byte % 36).toString(36)).join("");
}

/** The record of the scene that holds an entity: its own, or that of the instance that it is inside. */
export function ownerOf(records: Pick<Entities, "get">, id: string): string {
  return records.get(id) ? id : id.split("/")[0];
}

/** Lets `write` change an entity's record, or its override if it is inside an instance. */
export function editEntity(draft: Entities, id: string, write: (target: Override, isOverride: boolean) => void): void {
  const owner = ownerOf(draft, id);
  draft.update(owner, (record) => {
    if (owner !== id) {
      const innerId = id.slice(owner.length + 1);
      record.overrides ??= {};
      record.overrides[innerId] ??= {};
      write(record.overrides[innerId], true);
    } else write(record, false);
  });
}

/** A default is left out of a record. An override keeps it, since it must hold whatever the prefab has. */
export function setField(draft: Entities, id: string, type: ComponentType, name: string, value: unknown): void {
  editEntity(draft, id, (target, isOverride) => {
    const values: Plain = { ...target.components?.[type.name], [name]: value };
    if (!isOverride && isEqual(value, type.fields[name]?.default)) delete values[name];
    target.components = { ...target.components, [type.name]: values };
  });
}

/** Adds the components that it requires too. `current` is the entity's record with prefabs expanded. */
export function addComponent(draft: Entities, id: string, current: EntityRecord, type: ComponentType): void {
  editEntity(draft, id, (target) => {
    for (const { name } of [type, ...(type.requires ?? [])]) {
      if (!current.components?.[name]) target.components = { ...target.components, [name]: {} };
    }
  });
}

export function removeComponent(draft: Entities, id: string, name: string): void {
  editEntity(draft, id, (target, isOverride) => {
    if (isOverride) target.components = { ...target.components, [name]: null };
    else delete target.components?.[name];
  });
}

export function addScript(draft: Entities, id: string, current: EntityRecord, source: ScriptEntry["source"]): void {
  const isRepeat = current.scripts?.some((entry) => scriptId(entry) === source.asset);
  editEntity(draft, id, (target) => {
    target.scripts = [...(target.scripts ?? []), isRepeat ? { id: newEntityId(), source } : { source }];
  });
}

export function editScript(
  draft: Entities,
  id: string,
  entryId: string,
  write: (entry: NonNullable<Override["scripts"]>[number]) => void,
): void {
  editEntity(draft, id, (target) => {
    target.scripts ??= [];
    if (!target.scripts.some((entry) => scriptId(entry) === entryId)) target.scripts.push({ id: entryId });
    for (const entry of target.scripts) if (scriptId(entry) === entryId) write(entry);
  });
}

export function removeScript(draft: Entities, id: string, entryId: string): void {
  editEntity(draft, id, (target, isOverride) => {
    const others = target.scripts?.filter((entry) => scriptId(entry) !== entryId) ?? [];
    target.scripts = isOverride ? [...others, { id: entryId, removed: true }] : others;
  });
}

/** An `order` that sorts after a sibling's. */
export function orderAfter(previous: EntityRecord["order"]): string {
  try {
    return generateKeyBetween(typeof previous === "string" ? previous : null, null);
  } catch {
    // Typed by hand, it is no fractional index.
    return `${previous}V`;
  }
}
