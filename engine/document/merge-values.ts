import { isEqual } from "../core/equal.ts";
import { isAssetRef, isEntityRef, isPlain, type Plain } from "../core/values.ts";
import type { Side } from "./conflict.ts";
import { type ScriptEntry, scriptId } from "./entity-record.ts";
import { mapAssetRefs } from "./references.ts";

type Path = readonly string[];
export type ReportConflict = (path: Path, sides: Record<Side, unknown>) => void;

/** Whether two values mean the same. A reference's path is only a hint. */
export function isSame(a: unknown, b: unknown): boolean {
  const bare = (value: unknown): unknown => mapAssetRefs(value, ({ asset }) => ({ asset }));
  return isEqual(a, b) || (typeof a === "object" && typeof b === "object" && isEqual(bare(a), bare(b)));
}

function isGroup(value: unknown): value is Plain {
  return isPlain(value) && !isAssetRef(value) && !isEntityRef(value);
}

export function isScriptList(path: Path): boolean {
  return path.at(-1) === "scripts" && path.length === (path[0] === "overrides" ? 3 : 1);
}

/** Whether leaving the member out means the same as leaving it empty, so that it is not itself added or removed. */
function isContainer(path: Path): boolean {
  const isOverride = path[0] === "overrides";
  const [key, name, member, ...deeper] = isOverride ? path.slice(2) : path;
  if (key === undefined) return isOverride;
  if (name === undefined) return ["components", "scripts", "uniforms"].includes(key);
  if (member === undefined) return isOverride || (key === "components" && name === "transform");
  return deeper.length === 0 && member === (key === "scripts" ? "fields" : "uniforms");
}

export function scriptsById(entries: unknown): Plain {
  return Object.fromEntries(((entries ?? []) as ScriptEntry[]).map((entry) => [scriptId(entry), entry]));
}

function mergeMembers(base: Plain, ours: Plain, theirs: Plain, path: Path, report: ReportConflict): Plain {
  const own = (group: Plain, name: string): unknown => (Object.hasOwn(group, name) ? group[name] : undefined);
  const members = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])].map((name) => [
    name,
    mergeValues(own(base, name), own(ours, name), own(theirs, name), [...path, name], report),
  ]);
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

/** Scripts are matched by id. Their order is the order that they run in, so it is merged like a value. */
function mergeScripts(sides: readonly unknown[], path: Path, report: ReportConflict): unknown[] {
  const [base, ours, theirs] = sides.map(scriptsById);
  const merged = mergeMembers(base, ours, theirs, path, report);
  const orders = sides.map((side) => ((side ?? []) as ScriptEntry[]).map(scriptId));
  const shared = orders.map((ids) => ids.filter((id) => id in base && id in ours && id in theirs));
  const order =
    isEqual(shared[0], shared[1]) && !isEqual(shared[0], shared[2]) ? [orders[2], orders[1]] : orders.slice(1);
  return [...new Set(order.flat())].flatMap((id) => merged[id] ?? []);
}

/** Groups merge member by member. Vectors, lists and references are single values. A conflict gives ours. */
export function mergeValues(
  base: unknown,
  ours: unknown,
  theirs: unknown,
  path: Path,
  report: ReportConflict,
): unknown {
  if (isEqual(base, ours)) return theirs;
  if (isSame(base, theirs) || isSame(ours, theirs)) return ours;
  if (isSame(base, ours)) return theirs;
  const sides = [base, ours, theirs];
  const hasBoth = ours !== undefined && theirs !== undefined;
  let merged: object | undefined;
  if (isScriptList(path) && sides.every((side) => side === undefined || Array.isArray(side))) {
    merged = mergeScripts(sides, path, report);
  } else if ((hasBoth || isContainer(path)) && sides.every((side) => side === undefined || isGroup(side))) {
    merged = mergeMembers((base ?? {}) as Plain, (ours ?? {}) as Plain, (theirs ?? {}) as Plain, path, report);
  }
  if (merged) return hasBoth || Object.keys(merged).length > 0 ? merged : undefined;
  report(path, { base, ours, theirs });
  return ours;
}
