// Turns the values that files and scripts give into what three uploads.

import type { IUniform } from "three";
import { isColor, type Plain } from "../core/values.ts";
import { sizeOf } from "../shader/uniform.ts";
import { linearColor } from "./linear-color.ts";

export type UniformTable = Record<string, IUniform>;

/** three wants a struct's members as nested objects. */
export function setUniform(uniforms: UniformTable, name: string, value: unknown): void {
  const [first, ...rest] = name.split(/[.[\]]+/);
  const keys = [first, "value", ...rest];
  let holder: Plain = uniforms;
  for (const key of keys.slice(0, -1)) {
    holder[key] ??= {};
    holder = holder[key] as Plain;
  }
  holder[keys[keys.length - 1]] = value;
}

/** The first candidate that suits the type, or zero. One of another type, as after a shader edit, is passed over. */
export function numbersOf(type: string, candidates: readonly unknown[]): number | number[] {
  const size = sizeOf(type);
  let found: number[] = Array(size).fill(0);
  for (const given of candidates) {
    const numbers = isColor(given) && size >= 3 ? linearColor(given).slice(0, size) : [given].flat(2).map(Number);
    if (given === null || numbers.length !== size || !numbers.every(Number.isFinite)) continue;
    found = numbers;
    break;
  }
  return size === 1 ? found[0] : found;
}

/** The names whose values differ between the two. */
export function changedNames(before: Plain, after: Plain): string[] {
  if (before === after) return [];
  return Object.keys({ ...before, ...after }).filter(
    (name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]),
  );
}
