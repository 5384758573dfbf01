// Reads the values of `field.curve` and `field.gradient`. Keys may be in any order, and the outermost hold beyond.

import { parseColor } from "./color.ts";
import type { CurveKey, GradientStop } from "./field.ts";
import { lerp } from "./scalar.ts";

function keyBefore<Key extends { at: number }>(keys: readonly Key[], at: number): Key | undefined {
  let found: Key | undefined;
  for (const key of keys) if (key.at <= at && (!found || key.at >= found.at)) found = key;
  return found;
}

function keyAfter<Key extends { at: number }>(keys: readonly Key[], at: number): Key | undefined {
  let found: Key | undefined;
  for (const key of keys) if (key.at > at && (!found || key.at < found.at)) found = key;
  return found;
}

export function sampleCurve(keys: readonly CurveKey[], at: number): number {
  const from = keyBefore(keys, at);
  const to = keyAfter(keys, at);
  if (!from || !to || from.ease === "step") return (from ?? to)?.value ?? 0;
  const part = (at - from.at) / (to.at - from.at);
  return lerp(from.value, to.value, from.ease === "smooth" ? part * part * (3 - 2 * part) : part);
}

/** Red, green, blue and alpha from 0 to 1, blended in sRGB as the Inspector shows them. */
export function sampleGradient(stops: readonly GradientStop[], at: number): [number, number, number, number] {
  const from = keyBefore(stops, at);
  const to = keyAfter(stops, at);
  if (!from || !to) return [...parseColor((from ?? to)?.color ?? "#fff")];
  const part = (at - from.at) / (to.at - from.at);
  const end = parseColor(to.color);
  return parseColor(from.color).map((start, channel) => lerp(start, end[channel], part)) as never;
}
