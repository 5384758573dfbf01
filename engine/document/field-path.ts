// A field of an entity, named by a path such as "light.color". Rules set and tween these.

import type { AssetEntry } from "../core/assets.ts";
import { type Field, type Fields, field } from "../core/field.ts";
import type { Plain } from "../core/values.ts";

/** A component, or a script under its file's name. */
export interface Described {
  readonly name: string;
  readonly fields: Fields;
}

const ENTITY_FIELDS: Fields = { enabled: field.boolean({ default: true }), name: field.string() };

/** How a path names a script: "scripts/bob.ts" is "bob". */
export function scriptName(path: string): string {
  return path.replace(/^.*\/|\..*$/g, "");
}

/** The scripts among the entries that have been read. */
export function scriptParts(entries: readonly AssetEntry[]): Described[] {
  return entries.flatMap(({ kind, path, data }) => {
    const fields = kind === "script" && (data as { fields?: Fields } | undefined)?.fields;
    return fields ? [{ name: scriptName(path), fields }] : [];
  });
}

function innerFields(outer: Field): Fields {
  if (outer.kind === "group") return outer.fields;
  if (outer.kind !== "vec2" && outer.kind !== "vec3") return {};
  const axes = outer.default.map((part, at) => ["xyz"[at], { ...outer, kind: "number", default: part }]);
  return Object.fromEntries(axes);
}

function fieldIn(fields: Fields, [key, ...rest]: string[]): Field | undefined {
  const found = Object.hasOwn(fields, key) ? fields[key] : undefined;
  if (!found || rest.length === 0) return found;
  if (found.kind === "data") return field.data({ default: null });
  if (found.kind === "list") return /^\d+$/.test(rest[0]) ? fieldIn({ [rest[0]]: found.item }, rest) : undefined;
  return fieldIn(innerFields(found), rest);
}

export function fieldAt(path: string, parts: readonly Described[]): Field | undefined {
  const [first, ...rest] = path.split(".");
  if (rest.length === 0) return fieldIn(ENTITY_FIELDS, [first]);
  for (const { name, fields } of parts) {
    const found = name === first && fieldIn(fields, rest);
    if (found) return found;
  }
  return undefined;
}

/** The paths worth offering. Items of lists and members of free data have paths too. */
export function fieldPaths(parts: readonly Described[]): string[] {
  const pathsIn = (fields: Fields, prefix: string): string[] =>
    Object.entries(fields).flatMap(([name, member]) =>
      member.hidden || member.kind === "data"
        ? []
        : [prefix + name, ...pathsIn(innerFields(member), `${prefix}${name}.`)],
    );
  return [
    ...new Set([...pathsIn(ENTITY_FIELDS, ""), ...parts.flatMap(({ name, fields }) => pathsIn(fields, `${name}.`))]),
  ];
}

/** A data field that is `like` a sibling takes the description of the field that the sibling names, if there is one. */
export function describedBy(member: Field, siblings: Plain, parts: readonly Described[]): Field {
  const found = member.kind === "data" && member.like && fieldAt(String(siblings[member.like] ?? ""), parts);
  if (!found) return member;
  const shown = found.kind === "string" && found.multiline ? { ...found, multiline: "shift" as const } : found;
  return { ...shown, label: member.label, help: member.help, when: undefined, hidden: false };
}
