import type { ComponentType } from "../core/component.ts";
import type { Field, Fields } from "../core/field.ts";
import type { Problem } from "../core/problem.ts";
import { fits, membersOf, type Plain } from "../core/values.ts";
import { conflictsIn, describeConflict } from "./conflict.ts";
import { ownerOf } from "./entity-edits.ts";
import type { EntityRecord, Override } from "./entity-record.ts";
import { type Described, describedBy, fieldAt, fieldPaths } from "./field-path.ts";
import { RECORD_KEYS } from "./formats.ts";
import type { JsonPath } from "./json.ts";
import { nearestName, suggest } from "./nearest.ts";
import type { Records } from "./records.ts";

/** Receives a fault and where in the file it is. */
export type Report = (severity: Problem["severity"], at: JsonPath, message: string) => void;

export function describeExpected(field: Field): string {
  if (field.kind === "enum") return `one of ${field.options.map((option) => `"${option}"`).join(", ")}`;
  if (field.kind === "choice") return `an object whose "type" is ${describeExpected(membersOf(field, {}).type)}`;
  return {
    number: "a number",
    boolean: "true or false",
    string: "text",
    color: 'a colour such as "#3fa9f5"',
    vec2: "a list of 2 numbers",
    vec3: "a list of 3 numbers",
    vec4: "a list of 4 numbers",
    gradient: 'a list of { "at", "color" }',
    curve: 'a list of { "at", "value" }',
    asset: '{ "asset": … } or null',
    entity: '{ "entity": … } or null',
    list: "a list",
    group: "an object",
    data: "a value",
  }[field.kind];
}

export function checkFieldPath(path: string, parts: readonly Described[], at: JsonPath, report: Report): void {
  if (fieldAt(path, parts)) return;
  const nearest = nearestName(path, fieldPaths(parts));
  const fault = path ? `There is no field "${path}".` : "Choose a field.";
  report(path ? "error" : "warning", at, path && nearest ? `${fault} Did you mean "${nearest}"?` : fault);
}

function checkValue(field: Field, value: unknown, at: JsonPath, report: Report, parts: readonly Described[]): void {
  if (!fits(field, value)) report("error", at, `"${at.at(-1)}" must be ${describeExpected(field)}.`);
  else if (field.kind === "string" && field.namesField) {
    // Any other path may name a script's field, which one file cannot tell.
    const [first, ...rest] = (value as string).split(".");
    if (rest.length === 0 || parts.some(({ name }) => name === first))
      checkFieldPath(value as string, parts, at, report);
  } else if (field.kind === "group" || field.kind === "choice") {
    checkValues(membersOf(field, value as Plain), value as Plain, at, report, parts);
  } else if (field.kind === "list") {
    for (const [index, item] of (value as unknown[]).entries())
      checkValue(field.item, item, [...at, index], report, parts);
  } else if (field.kind === "number") {
    const { min = -Infinity, max = Infinity } = field;
    if ((value as number) < min) report("warning", at, `"${at.at(-1)}" should be at least ${min}.`);
    if ((value as number) > max) report("warning", at, `"${at.at(-1)}" should be at most ${max}.`);
  }
}

export function checkValues(
  fields: Fields,
  values: Plain,
  at: JsonPath,
  report: Report,
  parts: readonly Described[] = [],
): void {
  for (const name in values) {
    if (!Object.hasOwn(fields, name)) {
      report("warning", [...at, name], `"${name}" is not a field here. ${suggest(name, Object.keys(fields))}`);
    } else if (values[name] !== fields[name].default) {
      checkValue(describedBy(fields[name], values, parts), values[name], [...at, name], report, parts);
    }
  }
}

function checkParents(records: Records<EntityRecord>, report: Report): void {
  const reachedFrom = new Map<string, string>();
  for (const start of records.keys()) {
    for (let id = start; !reachedFrom.has(id); ) {
      reachedFrom.set(id, start);
      const parent = records.get(id)?.parent;
      if (parent === undefined) break;
      const at = ["entities", id, "parent"];
      id = ownerOf(records, parent);
      if (!records.has(id)) report("error", at, `The parent "${parent}" does not exist.`);
      else if (reachedFrom.get(id) === start) report("error", at, `"${parent}" is its own ancestor.`);
    }
  }
}

export function checkConflicts(header: Plain, report: Report): void {
  for (const [index, conflict] of conflictsIn(header).entries()) {
    report("error", ["conflicts", index], describeConflict(conflict));
  }
}

/** Checks what needs no other file: the tree, and the values of components. `slip` is what a misspelt component is. */
export function checkEntities(
  records: Records<EntityRecord>,
  types: readonly ComponentType[],
  report: Report,
  slip: Problem["severity"] = "warning",
): void {
  const byName = new Map(types.map((type) => [type.name, type]));
  const checkComponents = ({ components }: Override, at: JsonPath): void => {
    for (const name in components) {
      const type = byName.get(name);
      const where = [...at, "components", name];
      const nearest = !type && nearestName(name, [...byName.keys()]);
      if (type) checkValues(type.fields, components[name] ?? {}, where, report, types);
      else if (nearest) report(slip, where, `There is no "${name}" component. Did you mean "${nearest}"?`);
      else report("warning", where, `There is no "${name}" component. Its values are kept.`);
    }
  };
  for (const [id, record] of records) {
    for (const key in record) {
      if (!RECORD_KEYS.includes(key)) report("warning", ["entities", id, key], `An entity has no "${key}".`);
    }
    checkComponents(record, ["entities", id]);
    for (const innerId in record.overrides) {
      checkComponents(record.overrides[innerId], ["entities", id, "overrides", innerId]);
    }
  }
  checkParents(records, report);
}
