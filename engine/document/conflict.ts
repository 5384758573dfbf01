import type { Problem } from "../core/problem.ts";
import { isPlain, type Plain } from "../core/values.ts";

export type Side = "base" | "ours" | "theirs";
export const SIDES: readonly Side[] = ["base", "ours", "theirs"];

/** What a merge could not settle. The file holds our value. A side with no value there has null. */
export interface Conflict extends Record<Side, unknown> {
  /** Null outside any entity. */
  entity: string | null;
  /** The way to the value, joined with dots. Null for a whole entity. */
  field: string | null;
  /** That way as a list, when a name on it has a dot. */
  path?: readonly string[];
  /** The sides whose null is a value, such as an emptied reference. */
  nulls?: readonly Side[];
}

/** An undefined side has no value. */
export function makeConflict(entity: string | null, path: readonly string[], sides: Record<Side, unknown>): Conflict {
  const nulls = SIDES.filter((side) => sides[side] === null);
  return {
    entity,
    field: path.length > 0 ? path.join(".") : null,
    base: sides.base ?? null,
    ours: sides.ours ?? null,
    theirs: sides.theirs ?? null,
    ...(path.some((name) => name.includes(".")) && { path }),
    ...(nulls.length > 0 && { nulls }),
  };
}

export function pathOf({ path, field }: Conflict): readonly string[] {
  return path ?? field?.split(".") ?? [];
}

/** Undefined if that side has no value. */
export function sideOf(conflict: Conflict, side: Side): unknown {
  return conflict.nulls?.includes(side) ? null : (conflict[side] ?? undefined);
}

export function isConflictList(value: unknown): value is Conflict[] {
  const isName = (name: unknown): boolean => name === null || typeof name === "string";
  const isNames = (names: unknown = []): boolean => Array.isArray(names) && names.every(isName);
  const isConflict = (item: unknown): boolean =>
    isPlain(item) && isName(item.entity) && isName(item.field) && isNames(item.path) && isNames(item.nulls);
  return Array.isArray(value) && value.every(isConflict);
}

const NONE: readonly Conflict[] = [];

export function conflictsIn({ conflicts }: Plain): readonly Conflict[] {
  return isConflictList(conflicts) ? conflicts : NONE;
}

export function withConflicts({ conflicts: _old, ...header }: Plain, conflicts: readonly Conflict[]): Plain {
  return conflicts.length > 0 ? { ...header, conflicts } : header;
}

const CONFLICT_PREFIX = "Merge conflict in ";

export function isConflictProblem({ message }: Problem): boolean {
  return message.startsWith(CONFLICT_PREFIX);
}

export function describeConflict({ entity, field }: Conflict): string {
  const place = [field && `"${field}"`, entity !== null && `entity "${entity}"`].filter(Boolean).join(" of ");
  return `${CONFLICT_PREFIX}${place}. Open the file in the editor to choose a side.`;
}
