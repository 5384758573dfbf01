import { isEqual } from "../../engine/core/equal.ts";
import type { Field, Fields } from "../../engine/core/field.ts";

const code = (value: unknown): string => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``;

/** Columns are not padded, so that one change is a one-line diff. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replace(/\s+/g, " ")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

function typeOf(field: Field): string {
  if (field.kind === "enum") return field.options.map(code).join(", ");
  if (field.kind === "asset") return `asset: ${field.accepts.join(" or ")}`;
  if (field.kind === "list") return `list of ${typeOf(field.item)}`;
  if (field.kind === "choice") return `choice by \`type\`: ${Object.keys(field.groups).map(code).join(", ")}`;
  if (field.kind === "data") return field.like ? `as the field that ${code(field.like)} names` : "JSON";
  const { min, max, unit, integer } = field as Field & { kind: "number" };
  const range = [min !== undefined && `from ${min}`, max !== undefined && `to ${max}`].filter(Boolean).join(" ");
  return [integer && field.kind === "number" ? "integer" : field.kind, unit, range].filter(Boolean).join(", ");
}

function notesOn({ help, when = {}, hidden }: Field): string {
  const conditions = Object.entries(when).map(([name, values]) => `${code(name)} is ${values.map(code).join(" or ")}`);
  const only = conditions.length > 0 && `Only while ${conditions.join(" and ")}.`;
  return [help, only, hidden && "Not among the Inspector's rows."].filter(Boolean).join(" ");
}

/** `seen` has the path at which each group's or choice's members were listed. */
function rowsOf(fields: Fields, prefix: string, seen: Map<Field, string>): string[][] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const inner = field.kind === "list" ? field.item : field;
    const path = prefix + name + (inner === field ? "" : "[]");
    const listedAt = seen.get(inner);
    const isEmpty = [null, "", [], {}].some((empty) => isEqual(empty, field.default));
    const notes = listedAt ? `As ${code(listedAt)}.` : notesOn(field);
    const row = [code(prefix + name), typeOf(field), isEmpty ? "" : code(JSON.stringify(field.default)), notes];
    if (listedAt || (inner.kind !== "group" && inner.kind !== "choice")) return [row];
    seen.set(inner, prefix + name);
    const groups = inner.kind === "group" ? { "": inner.fields } : inner.groups;
    return [
      row,
      ...Object.entries(groups).flatMap(([type, members]) => rowsOf(members, `${path}${type && `(${type})`}.`, seen)),
    ];
  });
}

export function fieldTable(fields: Fields): string {
  const rows = rowsOf(fields, "", new Map());
  return rows.length > 0 ? table(["Field", "Type", "Default", "Notes"], rows) : "It has no fields.";
}
