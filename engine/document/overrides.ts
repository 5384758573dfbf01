// Finding, reverting and applying what an instance changes in its prefab.

import type { Plain } from "../core/values.ts";
import { editEntity, ownerOf } from "./entity-edits.ts";
import { type EntityRecord, type Override, scriptId } from "./entity-record.ts";
import { applyOverride } from "./prefab.ts";
import type { Draft } from "./records.ts";
import { mapEntityRefs } from "./references.ts";

type Entities = Draft<EntityRecord>;

/** A component or a script entry of an entity. */
export type Part = { component: string; script?: undefined } | { script: string; component?: undefined };

/** A field of a part; with no `name`, the whole part; with no `part`, a member of the entity; with neither, all. */
export interface Slot {
  part?: Part;
  name?: string;
}

export function valuesOf(record: Override | undefined, { component, script }: Part): Plain | undefined {
  if (component !== undefined) return record?.components?.[component] ?? undefined;
  const entry = record?.scripts?.find((other) => scriptId(other) === script);
  return entry && (entry.fields ?? {});
}

/** What the scene's instance changes in the entity, if it is inside one. */
export function overrideOf(records: Pick<Entities, "get">, id: string): Override | undefined {
  const owner = ownerOf(records, id);
  return owner === id ? undefined : records.get(owner)?.overrides?.[id.slice(owner.length + 1)];
}

/** Each thing that an override changes. */
export function slotsOf({ components = {}, scripts = [], ...members }: Override): Slot[] {
  const ofPart = (part: Part, values: Plain | null | undefined, isWhole: boolean): Slot[] => {
    const names = Object.keys(values ?? {});
    return isWhole || names.length === 0 ? [{ part }] : names.map((name) => ({ part, name }));
  };
  return [
    ...Object.keys(members).map((name) => ({ name })),
    ...Object.entries(components).flatMap(([component, values]) => ofPart({ component }, values, false)),
    ...scripts.flatMap((entry) =>
      ofPart({ script: scriptId(entry) }, entry.fields, entry.source !== undefined || "enabled" in entry),
    ),
  ];
}

/** The piece of an override that a slot names, as an override of its own. */
export function pieceOf(override: Override | undefined, { part, name }: Slot): Override | undefined {
  const only = (values: Plain | null | undefined): Plain | undefined =>
    values && name !== undefined && Object.hasOwn(values, name) ? { [name]: values[name] } : undefined;
  if (!override) return undefined;
  if (!part) return name === undefined ? override : only(override as Plain);
  if (part.component !== undefined) {
    const all = override.components?.[part.component];
    const values = name === undefined ? all : only(all);
    return values === undefined ? undefined : { components: { [part.component]: values } };
  }
  const entry = override.scripts?.find((other) => scriptId(other) === part.script);
  if (!entry || name === undefined) return entry && { scripts: [entry] };
  const fields = only(entry.fields);
  return fields && { scripts: [{ id: part.script, fields }] };
}

function isEmpty(values: object | null | undefined): boolean {
  return values !== null && Object.keys(values ?? {}).length === 0;
}

/** `inherited` is the entity as its prefab has it. A part that it lacks stays, when only a field is reverted. */
export function revertOverride(draft: Entities, id: string, { part, name }: Slot, inherited?: EntityRecord): void {
  const owner = ownerOf(draft, id);
  const innerId = id.slice(owner.length + 1);
  if (!pieceOf(overrideOf(draft, id), { part, name })) return;
  draft.update(owner, (instance) => {
    const overrides = instance.overrides as Record<string, Override>;
    const override = overrides[innerId];
    const values = part ? valuesOf(override, part) : (override as Plain);
    if (name !== undefined) delete values?.[name];
    const dropsPart = name === undefined || (part && isEmpty(values) && valuesOf(inherited, part) !== undefined);
    if (dropsPart && part?.component !== undefined) delete override.components?.[part.component];
    if (dropsPart && part?.script !== undefined) {
      override.scripts = override.scripts?.filter(
        (entry) => scriptId(entry) !== part.script || (name !== undefined && "enabled" in entry),
      );
    }
    for (const key of ["components", "scripts"] as const) if (isEmpty(override[key])) delete override[key];
    if (isEmpty(override) || (!part && name === undefined)) delete overrides[innerId];
    if (isEmpty(overrides)) delete instance.overrides;
  });
}

/** One override with the effect of `first` and then `second`. */
export function joinOverrides(first: Override = {}, second: Override = {}): Override {
  const joined = { ...first, ...second };
  if (first.components && second.components) {
    joined.components = { ...first.components };
    for (const [name, values] of Object.entries(second.components)) {
      joined.components[name] = values && { ...first.components[name], ...values };
    }
  }
  if (first.scripts && second.scripts) {
    const entries = new Map(first.scripts.map((entry) => [scriptId(entry), entry]));
    for (const entry of second.scripts) {
      const { removed: _removed, ...old } = entries.get(scriptId(entry)) ?? {};
      entries.set(scriptId(entry), { ...old, ...entry, fields: { ...old.fields, ...entry.fields } });
    }
    joined.scripts = [...entries.values()];
  }
  return joined;
}

/**
 * Moves a piece of an instance's override into its prefab. If the entity is in a prefab nested there, it becomes that
 * nested instance's override. Throws if it refers to an entity that the prefab cannot see.
 */
export function applyToPrefab(
  scene: Entities,
  prefab: Entities,
  id: string,
  slot: Slot,
  inherited?: EntityRecord,
): void {
  const owner = ownerOf(scene, id);
  const innerId = id.slice(owner.length + 1);
  // A field cannot reach the prefab without the component or script that it belongs to.
  const moved = slot.part && !valuesOf(inherited, slot.part) ? { part: slot.part } : slot;
  const piece = mapEntityRefs(pieceOf(overrideOf(scene, id), moved), (target) => {
    if (target.startsWith(`${owner}/`)) return target.slice(owner.length + 1);
    throw new Error("This refers to an entity outside the instance, so it cannot be part of the prefab.");
  });
  if (!piece || !inherited) return;
  const own = prefab.get(innerId);
  if (own) prefab.set(innerId, applyOverride(own, piece));
  else editEntity(prefab, innerId, (nested) => void Object.assign(nested, joinOverrides(nested, piece)));
  revertOverride(scene, id, moved, inherited);
}
