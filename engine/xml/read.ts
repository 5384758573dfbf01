// Turns XML into what the JSON twin of the file would hold.

import type { Attr, Element, Node } from "@xmldom/xmldom";
import type { ChoiceField, Field, Fields, GroupField } from "../core/field.ts";
import { FileError, messageOf } from "../core/problem.ts";
import { TransformComponent } from "../core/transform-component.ts";
import { isPlain, type Plain } from "../core/values.ts";
import { orderAfter } from "../document/entity-edits.ts";
import type { EntityRecord } from "../document/entity-record.ts";
import type { JsonPath } from "../document/json.ts";
import { nearestName, suggest } from "../document/nearest.ts";
import { Rules } from "../rules/rules.ts";
import { readAttribute } from "./attribute.ts";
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
  tagsOf,
  usualOrder,
} from "./mapping.ts";
import { parseXml } from "./parse.ts";

type Members = Map<string, unknown>;

const TRANSFORM: Fields = TransformComponent.fields;
const ENTITY_ATTRIBUTES = ["id", ...Object.keys(ENTITY_FIELDS), ...Object.keys(TRANSFORM)];

function attributesOf(element: Element): Attr[] {
  return [...element.attributes].filter(({ name }) => name !== KEYS && name !== MORE && !/^(xmlns|xsi)\b/.test(name));
}

class Reader {
  readonly entities = new Map<string, Plain>();
  /** By the entity that each stands before or in. The file's own are under "". */
  readonly comments = new Map<string, string[]>();
  /** The ids that are written out, and those given so far. */
  readonly #taken = new Set<string | null>();
  readonly #counts = new Map<string, number>();
  #owner = "";

  constructor(
    private readonly path: string,
    private readonly noteLine?: (at: JsonPath, line: number | undefined) => void,
  ) {}

  read(text: string): Plain {
    const { xml, root } = parseXml(this.path, text);
    if (!["scene", "prefab"].includes(root.tagName)) {
      throw this.#wrong(
        root,
        `The outermost element cannot be <${root.tagName}>. ${suggest(root.tagName, ["scene", "prefab"])}`,
      );
    }
    for (const entity of root.getElementsByTagName("entity")) this.#taken.add(entity.getAttribute("id"));
    for (const node of xml.childNodes) if (node.nodeType === node.COMMENT_NODE) this.#keepComment("", node);
    const header = this.#attributes(root, attributesOf(root), ROOT_FIELDS, []);
    const [stranger] = this.#nested(root, undefined, 1);
    if (stranger)
      throw this.#wrong(stranger, `<${root.tagName}> holds only <entity> elements, not <${stranger.tagName}>.`);
    const comments = Object.fromEntries([...this.comments].sort(([a], [b]) => (a < b ? -1 : 1)));
    return {
      ...this.#finish(root, header, (names) => names),
      entities: Object.fromEntries(this.entities),
      ...(this.comments.size > 0 && { comments }),
    };
  }

  #wrong({ lineNumber }: Node, message: string): FileError {
    return new FileError(this.path, message, lineNumber);
  }

  #keepComment(owner: string, { nodeValue }: Node): void {
    if (!this.comments.get(owner)?.push(nodeValue ?? "")) this.comments.set(owner, [nodeValue ?? ""]);
  }

  #children(element: Element, onComment = (node: Node): void => this.#keepComment(this.#owner, node)): Element[] {
    const children: Element[] = [];
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === node.ELEMENT_NODE) children.push(node as Element);
      else if (node.nodeType === node.COMMENT_NODE) onComment(node);
      else if (node.nodeValue?.trim()) {
        throw this.#wrong(
          element,
          `<${element.tagName}> cannot hold text. Values go in attributes, as in text="Hello".`,
        );
      }
    }
    return children;
  }

  #value(attribute: Attr, field: Field | undefined, at: JsonPath): unknown {
    this.noteLine?.([...at, attribute.name], attribute.lineNumber);
    try {
      return readAttribute(field, attribute.value);
    } catch (error) {
      throw this.#wrong(attribute, `"${attribute.name}" ${messageOf(error)}`);
    }
  }

  /** With no `fields`, any name will do. */
  #attributes(element: Element, given: Attr[], fields: Fields | undefined, at: JsonPath, known?: string[]): Members {
    this.noteLine?.(at, element.lineNumber);
    const siblings = Object.fromEntries(given.map(({ name, value }) => [name, value]));
    const members: Members = new Map();
    for (const attribute of given) {
      const { name } = attribute;
      const field = fieldNamed(fields, name, siblings);
      if (fields && !field) {
        throw this.#wrong(
          attribute,
          `<${element.tagName}> has no "${name}". ${suggest(name, known ?? Object.keys(fields))}`,
        );
      }
      members.set(name, this.#value(attribute, field, at));
    }
    return members;
  }

  #finish(element: Element, members: Members, order: (names: string[]) => string[]): Plain {
    const [more, keys] = [MORE, KEYS].map((name) => element.getAttributeNode(name));
    const others = more ? this.#value(more, undefined, []) : {};
    if (!isPlain(others)) throw this.#wrong(element, `"${MORE}" must be a JSON object.`);
    const usual = [...order([...members.keys()]), ...Object.keys(others)];
    for (const [name, value] of Object.entries(others)) members.set(name, value);
    const names = keys ? new Set([...[this.#value(keys, KEYS_FIELD, [])].flat().map(String), ...usual]) : usual;
    return Object.fromEntries([...names].filter((name) => members.has(name)).map((name) => [name, members.get(name)]));
  }

  #object(element: Element, fields: Fields | undefined, at: JsonPath, first: Members = new Map()): Plain {
    const given = attributesOf(element).filter(({ name }) => !first.has(name));
    const members = new Map([...first, ...this.#attributes(element, given, fields, at)]);
    const attributes = [...members.keys()];
    const tags = tagsOf(fields ?? {});
    for (const child of this.#children(element)) {
      const { tagName } = child;
      const { name, type } = tags.get(tagName) ?? {};
      if (!fields || !name) {
        const isAttribute = fields && Object.hasOwn(fields, tagName);
        const help = isAttribute ? `Write it as an attribute.` : suggest(tagName, [...tags.keys()]);
        const nearest = !fields && nearestName(element.tagName, [...STRUCTURE, ...FIELDS_BY_COMPONENT.keys()]);
        if (nearest) throw this.#wrong(element, `There is no <${element.tagName}>. Did you mean "${nearest}"?`);
        throw this.#wrong(child, `<${element.tagName}> cannot hold <${tagName}>. ${help}`);
      }
      const member = fields[name];
      if (attributes.includes(name) || (member.kind !== "list" && members.has(name))) {
        throw this.#wrong(child, `"${name}" is given twice.`);
      }
      if (member.kind === "list") {
        const items = (members.get(name) ?? []) as Plain[];
        items.push(this.#item(child, elementOf(member) as GroupField, [...at, name, items.length], type));
        members.set(name, items);
      } else members.set(name, this.#item(child, member as GroupField, [...at, name]));
    }
    return this.#finish(element, members, (names) =>
      usualOrder(fields ?? {}, attributes, names.slice(attributes.length)),
    );
  }

  #item(element: Element, field: GroupField | ChoiceField, at: JsonPath, tagged?: string): Plain {
    if (field.kind === "group") return this.#object(element, field.fields, at);
    const type = tagged ?? element.getAttribute("type") ?? "";
    if (!Object.hasOwn(field.groups, type)) {
      const fault = type ? `has no type "${type}"` : 'needs a "type"';
      throw this.#wrong(element, `<${element.tagName}> ${fault}. ${suggest(type, Object.keys(field.groups))}`);
    }
    return this.#object(element, field.groups[type], at, new Map([["type", type]]));
  }

  #script(element: Element, at: JsonPath): Plain {
    const all = attributesOf(element);
    const own = all.filter(({ name }) => Object.hasOwn(SCRIPT_FIELDS, name));
    const members = this.#attributes(element, own, SCRIPT_FIELDS, at);
    const values = this.#attributes(
      element,
      all.filter((one) => !own.includes(one)),
      undefined,
      [...at, "fields"],
    );
    if (!members.has("source") && !members.has("id")) throw this.#wrong(element, '<script> needs a "source".');
    if (values.size > 0 && members.has("fields")) throw this.#wrong(element, '"fields" is given twice.');
    if (values.size > 0) members.set("fields", Object.fromEntries(values));
    const [child] = this.#children(element);
    if (child) throw this.#wrong(child, "A script's fields are attributes of <script>.");
    return this.#finish(element, members, (names) => describedOrder(SCRIPT_FIELDS, names));
  }

  /** What entities and overrides share. `members` holds what the element's place implies. */
  #record(element: Element, children: Element[], members: Members, at: JsonPath): Plain {
    const all = attributesOf(element).filter(({ name }) => name !== "id");
    const pose = all.filter(({ name }) => Object.hasOwn(TRANSFORM, name));
    const own = all.filter((one) => !pose.includes(one));
    for (const [name, value] of this.#attributes(element, own, ENTITY_FIELDS, at, ENTITY_ATTRIBUTES)) {
      if (name === "parent" && members.has(name)) throw this.#wrong(element, 'A nested entity takes no "parent".');
      members.set(name, value);
    }
    if (element.getAttribute("order") === "") members.delete("order");
    const components: Members = new Map();
    const overrides: Members = new Map();
    const scripts: Plain[] = [];
    const rules: Plain[] = [];
    const put = (to: Members, name: string, value: unknown, node: Element): void => {
      if (to.has(name)) throw this.#wrong(node, `"${name}" is given twice.`);
      to.set(name, value);
    };
    const inside = (name: string): JsonPath => [...at, "components", name];
    if (pose.length > 0) {
      components.set("transform", Object.fromEntries(this.#attributes(element, pose, TRANSFORM, inside("transform"))));
    }
    for (const child of children) {
      const { tagName: tag } = child;
      if (tag === "script") scripts.push(this.#script(child, [...at, "scripts", scripts.length]));
      else if (tag === "on") {
        if (rules.length === 0) put(components, Rules.name, { on: rules }, child);
        rules.push(this.#item(child, Rules.fields.on.item, [...inside(Rules.name), "on", rules.length]));
      } else if (tag === "override" && element.tagName === "entity") {
        const id = child.getAttribute("id");
        if (id === null) throw this.#wrong(child, '<override> needs the "id" of an entity in the prefab.');
        put(overrides, id, this.#record(child, this.#children(child), new Map(), [...at, "overrides", id]), child);
      } else if (STRUCTURE.includes(tag)) throw this.#wrong(child, `<override> cannot hold <${tag}>.`);
      else if (child.hasAttribute(REMOVED)) put(components, tag, null, child);
      else put(components, tag, this.#object(child, FIELDS_BY_COMPONENT.get(tag), inside(tag)), child);
    }
    if (components.size > 0) put(members, "components", Object.fromEntries(components), element);
    if (scripts.length > 0) put(members, "scripts", scripts, element);
    if (overrides.size > 0) put(members, "overrides", Object.fromEntries(overrides), element);
    return this.#finish(element, members, (names) => describedOrder(ENTITY_FIELDS, names));
  }

  /** An entity with no id goes by its name, if that is free. */
  #idOf(element: Element): string {
    const written = element.getAttribute("id");
    if (written !== null && this.entities.has(written))
      throw this.#wrong(element, `The id "${written}" is used twice.`);
    const stem = (element.getAttribute("name") || "entity").replaceAll("/", "-");
    const id = written ?? (this.#taken.has(stem) ? this.#numbered(stem) : stem);
    this.#taken.add(id);
    return id;
  }

  #numbered(stem: string): string {
    let count = this.#counts.get(stem) ?? 2;
    while (this.#taken.has(`${stem}-${count}`)) count++;
    this.#counts.set(stem, count);
    return `${stem}-${count}`;
  }

  /** Reads the entities in an element, and returns its other children. */
  #nested(element: Element, parent: string | undefined, depth: number): Element[] {
    if (depth > MAX_XML_DEPTH) throw this.#wrong(element, `Nested deeper than ${MAX_XML_DEPTH} levels.`);
    const commentsBefore = new Map<Node | null, Node[]>();
    const children = this.#children(element, (comment) => {
      let next = comment.nextSibling;
      while (next && next.nodeType !== next.ELEMENT_NODE) next = next.nextSibling;
      if (next?.nodeName !== "entity") this.#keepComment(parent ?? "", comment);
      else if (!commentsBefore.get(next)?.push(comment)) commentsBefore.set(next, [comment]);
    });
    let order: EntityRecord["order"];
    for (const child of children) {
      if (child.tagName !== "entity") continue;
      const id = this.#idOf(child);
      this.entities.set(id, {});
      for (const comment of commentsBefore.get(child) ?? []) this.#keepComment(id, comment);
      const parts = this.#nested(child, id, depth + 1);
      const implied: Members = new Map([["order", orderAfter(order)]]);
      if (parent !== undefined) implied.set("parent", parent);
      this.#owner = id;
      const record = this.#record(child, parts, implied, ["entities", id]);
      this.entities.set(id, record);
      order = record.order as EntityRecord["order"];
    }
    return children.filter(({ tagName }) => tagName !== "entity");
  }
}

/** Throws a `FileError`. `noteLine` is told where each value stands. */
export function readXml(
  path: string,
  text: string,
  noteLine?: (at: JsonPath, line: number | undefined) => void,
): Plain {
  return new Reader(path, noteLine).read(text);
}
