// What reading and writing agree on. All that concerns a component comes from its field descriptions.

import * as components from "../components.ts";
import type { ComponentType } from "../core/component.ts";
import { type ChoiceField, type Field, type Fields, field, type GroupField } from "../core/field.ts";
import type { Plain } from "../core/values.ts";
import { describedBy } from "../document/field-path.ts";

export const MAX_XML_DEPTH = 200;

/** Attributes that only a translated file needs: members with no description, their order, and a removed component. */
export const MORE = "_more";
export const KEYS = "_keys";
export const REMOVED = "_removed";
export const KEYS_FIELD: Field = field.list(field.string());

export const TYPES: readonly ComponentType[] = Object.values(components);
export const FIELDS_BY_COMPONENT: ReadonlyMap<string, Fields> = new Map(
  TYPES.map(({ name, fields }) => [name, fields]),
);

/** The elements inside an entity that are no components. */
export const STRUCTURE: readonly string[] = ["entity", "script", "override", "on"];

const anything = field.data<unknown>({ default: null });

export const ROOT_FIELDS: Fields = { version: field.number() };

/** In the order that records have them. The last three are attributes only where elements could not say the same. */
export const ENTITY_FIELDS: Fields = {
  name: field.string(),
  parent: field.string(),
  order: anything,
  enabled: field.boolean(),
  tags: field.list(field.string()),
  prefab: field.asset(["prefab", "model"]),
  components: anything,
  scripts: anything,
  overrides: anything,
};

export const SCRIPT_FIELDS: Fields = {
  id: field.string(),
  source: field.asset("script"),
  enabled: field.boolean(),
  fields: anything,
  removed: field.boolean(),
};

export function fieldNamed(fields: Fields | undefined, name: string, siblings: Plain = {}): Field | undefined {
  return fields && Object.hasOwn(fields, name) ? describedBy(fields[name], siblings, TYPES) : undefined;
}

/** The description of each element that a field is written as, if it is written as elements. */
export function elementOf(member: Field): GroupField | ChoiceField | undefined {
  const item = member.kind === "list" ? member.item : member;
  return item.kind === "group" || item.kind === "choice" ? item : undefined;
}

/** The items of `shapes` are each a `<shape>`. */
export function tagOf(fields: Fields, name: string): string {
  const singular = name.replace(/s$/, "");
  return fields[name].kind === "list" && !Object.hasOwn(fields, singular) ? singular : name;
}

const tagsByFields = new WeakMap<Fields, Map<string, { name: string; type?: string }>>();

/** Which member each child element adds to. A choice in a list may go by its type, as in `<destroy/>`. */
export function tagsOf(fields: Fields): ReadonlyMap<string, { name: string; type?: string }> {
  let tags = tagsByFields.get(fields);
  if (!tags) {
    tags = new Map();
    const names = Object.keys(fields).filter((name) => elementOf(fields[name]));
    for (const name of names) {
      const member = fields[name];
      if (member.kind !== "list" || member.item.kind !== "choice") continue;
      for (const type in member.item.groups) tags.set(type, { name, type });
    }
    for (const name of names) tags.set(name, { name }).set(tagOf(fields, name), { name });
    tagsByFields.set(fields, tags);
  }
  return tags;
}

/** The order of an object's members, unless it says otherwise: attributes as written, with elements fitted in. */
export function usualOrder(fields: Fields, attributes: readonly string[], elements: readonly string[]): string[] {
  const described = Object.keys(fields);
  const order = [...attributes];
  for (const name of elements) {
    const before = order.findIndex((other) => described.indexOf(other) > described.indexOf(name));
    order.splice(before < 0 ? order.length : before, 0, name);
  }
  return order;
}

/** The order of the members of a record or a script's entry, unless it says otherwise. */
export function describedOrder(fields: Fields, names: readonly string[]): string[] {
  return [
    ...Object.keys(fields).filter((name) => names.includes(name)),
    ...names.filter((name) => !Object.hasOwn(fields, name)),
  ];
}
