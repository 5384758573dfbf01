// Turns a field's value between the form that files store and the form that a running game holds.

import type { AssetRef } from "./assets.ts";
import type { Entity } from "./entity.ts";
import type { ChoiceField, EntityRef, Field, Fields, GroupField, Values } from "./field.ts";
import { type Pair, type Triple, Vec2, Vec3, Vector3 } from "./vector.ts";

export type Plain = Record<string, unknown>;
export type FindEntity = (id: string) => Entity | undefined;

export function isPlain(value: unknown): value is Plain {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isAssetRef(value: unknown): value is AssetRef {
  return isPlain(value) && typeof value.asset === "string";
}

export function isEntityRef(value: unknown): value is EntityRef {
  return isPlain(value) && typeof value.entity === "string";
}

export function isColor(value: unknown): value is string {
  return typeof value === "string" && /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(value);
}

function isNumbers(value: unknown, length: number): boolean {
  if (!Array.isArray(value) || value.length !== length) return false;
  for (let at = 0; at < length; at++) if (!Number.isFinite(value[at])) return false;
  return true;
}

function isKeys(value: unknown, isKey: (key: Plain) => boolean): boolean {
  return Array.isArray(value) && value.length > 0 && value.every((key) => Number.isFinite(key?.at) && isKey(key));
}

/** Whether a stored value has the field's shape. The members of lists and groups are not looked at. */
export function fits(field: Field, value: unknown): boolean {
  switch (field.kind) {
    case "number":
      return Number.isFinite(value);
    case "boolean":
    case "string":
      return typeof value === field.kind;
    case "enum":
      return field.options.includes(value as string);
    case "color":
      return isColor(value);
    case "vec2":
    case "vec3":
    case "vec4":
      return isNumbers(value, field.default.length);
    case "gradient":
      return isKeys(value, (key) => isColor(key.color));
    case "curve":
      return isKeys(value, (key) => Number.isFinite(key.value));
    case "asset":
      return value === null || isAssetRef(value);
    case "entity":
      return value === null || isEntityRef(value);
    case "list":
      return Array.isArray(value);
    case "group":
      return isPlain(value);
    case "choice":
      return isPlain(value) && Object.hasOwn(field.groups, value.type as string);
    case "data":
      return value !== undefined;
  }
}

/** The members of a group, or those of a choice's present type with `type` as the first. */
export function membersOf(field: GroupField | ChoiceField, value: Plain): Fields {
  if (field.kind === "group") return field.fields;
  const type: Field = { kind: "enum", options: Object.keys(field.groups), default: field.default.type };
  return { type, ...field.groups[value.type as string] };
}

/** A value that does not fit gives the default, so that a damaged scene still shows. Checking reports it. */
export function toRunning(field: Field, given: unknown, findEntity?: FindEntity): unknown {
  if (typeof given === "object" && (given instanceof Vector3 || given instanceof Vec2)) return given.clone();
  if (field.kind === "entity" && isPlain(given) && !isEntityRef(given)) return given;
  if (field.kind === "asset" && typeof given === "string") return { asset: given };
  const value = given !== undefined && fits(field, given) ? given : field.default;
  switch (field.kind) {
    case "vec2":
      return new Vec2(...(value as Pair));
    case "vec3":
      return new Vec3(...(value as Triple));
    case "entity":
      return value && (findEntity?.((value as EntityRef).entity) ?? (field.empty ? undefined : null));
    case "asset":
      // References are replaced, never changed, so entities share them.
      return Object.freeze(value);
    case "list":
      return (value as unknown[]).map((item) => toRunning(field.item, item, findEntity));
    case "group":
    case "choice":
      return runningValues(membersOf(field, value as Plain), value as Plain, findEntity);
    default:
      return copyData(value);
  }
}

/** Several times quicker than `structuredClone` for the small values that every entity has. */
function copyData(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyData);
  if (!isPlain(value)) return value;
  const copy = { ...value };
  for (const key in copy) copy[key] = copyData(copy[key]);
  return copy;
}

export function runningValues<F extends Fields>(fields: F, given: Plain = {}, findEntity?: FindEntity): Values<F> {
  const values: Plain = {};
  for (const name in fields) values[name] = toRunning(fields[name], given[name], findEntity);
  return values as Values<F>;
}

export function toStored(field: Field, value: unknown): unknown {
  if (value instanceof Vector3 || value instanceof Vec2) return value.toJSON();
  if (field.kind === "entity") return value ? { entity: (value as Entity).id } : null;
  if (field.kind === "list") return (value as unknown[]).map((item) => toStored(field.item, item));
  if (field.kind !== "group" && field.kind !== "choice") return copyData(value);
  return storedValues(membersOf(field, value as Plain), value as Plain);
}

export function storedValues(fields: Fields, values: Plain): Plain {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, toStored(field, values[name])]));
}
