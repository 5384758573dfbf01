// Writes a scene or prefab as XML that reads back to the same members in the same order.

import { isEqual } from "../core/equal.ts";
import type { ChoiceField, Fields, GroupField } from "../core/field.ts";
import { TransformComponent } from "../core/transform-component.ts";
import { fits, isPlain, type Plain } from "../core/values.ts";
import { orderAfter } from "../document/entity-edits.ts";
import { type EntityRecord, inTreeOrder } from "../document/entity-record.ts";
import type { Contents } from "../document/formats.ts";
import { Rules } from "../rules/rules.ts";
import { NOT_XML, quoted, writeAttribute } from "./attribute.ts";
import {
  describedOrder,
  ENTITY_FIELDS,
  elementOf,
  FIELDS_BY_COMPONENT,
  fieldNamed,
  KEYS,
  KEYS_FIELD,
  MAX_XML_DEPTH,
  MORE,
  REMOVED,
  ROOT_FIELDS,
  SCRIPT_FIELDS,
  STRUCTURE,
  tagOf,
  tagsOf,
  usualOrder,
} from "./mapping.ts";

interface Tag {
  name: string;
  attributes: [name: string, text: string][];
  children: Tag[];
  comments?: readonly string[];
}

const isName = (name: string): boolean => /^(?!xml|xsi)[a-z]\w*$/i.test(name);
const namesIn = (values: Plain): string[] => Object.keys(values).filter((name) => values[name] !== undefined);
const isFilled = (value: unknown): value is Plain => isPlain(value) && namesIn(value).length > 0;
const isItems = (value: unknown, test: (item: unknown) => boolean): value is Plain[] =>
  Array.isArray(value) && value.length > 0 && value.every(test);

/** Adds the members that `order` leaves out, and the true order if reading would give another. */
function complete(tag: Tag, values: Plain, order: readonly string[]): Tag {
  const names = namesIn(values);
  const others = names.filter((name) => !order.includes(name));
  const more = Object.fromEntries(others.map((name) => [name, values[name]]));
  if (others.length > 0) tag.attributes.push([MORE, writeAttribute(undefined, more)]);
  if (!isEqual(names, [...order, ...others])) tag.attributes.push([KEYS, writeAttribute(KEYS_FIELD, names)]);
  return tag;
}

function objectTag(name: string, values: Plain, fields: Fields | undefined, first: string[] = []): Tag {
  const tag: Tag = { name, attributes: [], children: [] };
  const [attributes, elements] = [[...first], [] as string[]];
  for (const key of namesIn(values)) {
    const field = fieldNamed(fields, key, values);
    if (first.includes(key) || !isName(key) || (fields && !field)) continue;
    const own = fields?.[key];
    const element = own && elementOf(own);
    const items = own?.kind === "list" ? values[key] : [values[key]];
    if (fields && element && isItems(items, (item) => fits(element, item))) {
      elements.push(key);
      for (const item of items) {
        const isByType = first.length > 0 && tagsOf(fields).get(item.type as string)?.name === key;
        tag.children.push(
          itemTag(isByType && element.kind === "choice" ? undefined : tagOf(fields, key), element, item),
        );
      }
    } else {
      attributes.push(key);
      tag.attributes.push([key, writeAttribute(field, values[key])]);
    }
  }
  return complete(tag, values, usualOrder(fields ?? {}, attributes, elements));
}

/** With no `name`, a choice goes by its type. */
function itemTag(name: string | undefined, field: GroupField | ChoiceField, values: Plain): Tag {
  if (field.kind === "group") return objectTag(name as string, values, field.fields);
  const type = values.type as string;
  const tag = objectTag(name ?? type, values, field.groups[type], ["type"]);
  if (name) tag.attributes.unshift(["type", type]);
  return tag;
}

function attributesFor(values: Plain, fields: Fields | undefined, names: readonly string[]): Tag["attributes"] {
  return names.map((name) => [name, writeAttribute(fieldNamed(fields, name), values[name])]);
}

const describedIn = (fields: Fields, values: Plain): string[] =>
  describedOrder(fields, namesIn(values)).filter((name) => Object.hasOwn(fields, name));

function scriptTag(entry: Plain): Tag {
  const { fields } = entry;
  const isSpread =
    isFilled(fields) && namesIn(fields).every((name) => isName(name) && !Object.hasOwn(SCRIPT_FIELDS, name));
  const order = describedIn(SCRIPT_FIELDS, entry);
  const attributes = attributesFor(
    entry,
    SCRIPT_FIELDS,
    order.filter((name) => !isSpread || name !== "fields"),
  );
  if (isSpread) attributes.push(...attributesFor(fields, undefined, namesIn(fields)));
  return complete({ name: "script", attributes, children: [] }, entry, order);
}

function addComponents(tag: Tag, components: Plain): void {
  const rule = Rules.fields.on.item;
  for (const [at, name] of namesIn(components).entries()) {
    const values = components[name] as Plain | null;
    const keys = namesIn(values ?? {});
    const { fields: pose } = TransformComponent;
    if (!values) tag.children.push({ name, attributes: [[REMOVED, "true"]], children: [] });
    else if (at === 0 && name === "transform" && isFilled(values) && keys.every((key) => Object.hasOwn(pose, key))) {
      tag.attributes.push(...attributesFor(values, pose, keys));
    } else if (name === Rules.name && keys.length === 1 && isItems(values.on, (item) => fits(rule, item))) {
      tag.children.push(...values.on.map((item) => itemTag("on", rule, item)));
    } else tag.children.push(objectTag(name, values, FIELDS_BY_COMPONENT.get(name)));
  }
}

/** `implied` are the members that its place gives it. */
function recordTag(name: "entity" | "override", id: string, record: Plain, implied: readonly string[] = []): Tag {
  const { components, scripts, overrides } = record;
  const isComponent = ([key, values]: [string, unknown]): boolean =>
    isName(key) && !STRUCTURE.includes(key) && (values === null || isPlain(values));
  const asElements = {
    components: isFilled(components) && Object.entries(components).every(isComponent),
    scripts: isItems(scripts, (entry) => isPlain(entry) && (entry.source ?? entry.id) !== undefined),
    overrides: name === "entity" && isFilled(overrides) && Object.values(overrides).every(isPlain),
  };
  const order = describedIn(ENTITY_FIELDS, record);
  const written = order.filter((key) => !implied.includes(key) && !asElements[key as keyof typeof asElements]);
  const tag: Tag = { name, attributes: [["id", id], ...attributesFor(record, ENTITY_FIELDS, written)], children: [] };
  for (const attribute of tag.attributes) if (attribute[0] === "order" && !attribute[1]) attribute[1] = 'json:""';
  if (name === "entity" && record.order === undefined) tag.attributes.push(["order", ""]);
  if (asElements.components) addComponents(tag, components as Plain);
  if (asElements.scripts) tag.children.push(...(scripts as Plain[]).map(scriptTag));
  for (const [innerId, override] of asElements.overrides ? Object.entries(overrides as Plain) : []) {
    tag.children.push(recordTag("override", innerId, override as Plain));
  }
  return complete(tag, record, order);
}

function print({ name, attributes, children, comments = [] }: Tag, indent: string, lines: string[]): void {
  for (const comment of comments) lines.push(`${indent}<!--${comment}-->`);
  const start = `${indent}<${name}${attributes.map(([key, text]) => ` ${key}=${quoted(text)}`).join("")}`;
  lines.push(start + (children.length > 0 ? ">" : "/>"));
  for (const child of children) print(child, `${indent}  `, lines);
  if (children.length > 0) lines.push(`${indent}</${name}>`);
}

function isComments(value: unknown): value is Record<string, string[]> {
  const isComment = (text: unknown): boolean =>
    typeof text === "string" && !/--|-$|[\r\x85\u2028\u2029\ufffd]/.test(text) && text.search(NOT_XML) < 0;
  return isFilled(value) && Object.values(value).every((texts) => isItems(texts, isComment));
}

export function writeXml(rootName: string, { header, records }: Contents<EntityRecord>): string {
  const { version = 1, comments: given, ...others } = header;
  const comments = new Map(isComments(given) ? Object.entries(given) : []);
  const values = comments.size > 0 ? { version, ...others } : { version, ...header };
  const attributes = attributesFor(values, ROOT_FIELDS, ["version"]);
  const root = complete({ name: rootName, attributes, children: [], comments: comments.get("") }, values, ["version"]);
  const top = { tag: root, depth: 1, lastOrder: undefined as EntityRecord["order"] };
  const places = new Map<string | undefined, typeof top>();
  for (const [id, record] of inTreeOrder([...records])) {
    if (id.search(NOT_XML) >= 0) throw new Error(`XML cannot hold the id ${JSON.stringify(id)}.`);
    const above = places.get(record.parent);
    // Deeper than that, or under a part of an instance, it names its parent instead.
    const place = above && above.depth < MAX_XML_DEPTH ? above : top;
    const implied = [
      ...(place === top ? [] : ["parent"]),
      ...(record.order === orderAfter(place.lastOrder) ? ["order"] : []),
    ];
    const tag = { ...recordTag("entity", id, record as Plain, implied), comments: id ? comments.get(id) : [] };
    place.tag.children.push(tag);
    place.lastOrder = record.order;
    places.set(id, { tag, depth: place.depth + 1, lastOrder: undefined });
  }
  const lines: string[] = [];
  print(root, "", lines);
  return `${lines.join("\n")}\n`;
}
