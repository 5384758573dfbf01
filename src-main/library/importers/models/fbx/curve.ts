// One animated number. Keys are joined by steps, lines or Bézier curves, whose slopes the file may leave to the reader.

import { bezier, bezierTime } from "../../../../../engine/animation/sample.ts";
import { clamp } from "../../../../../engine/core/scalar.ts";
import { type FbxFile, type FbxRecord, numbersIn } from "./records.ts";

export const TICKS_PER_SECOND = 46_186_158_000;

const CONSTANT = 0x2;
const CUBIC = 0x8;
/** On a constant key: it takes the next key's value at once. */
const TAKES_NEXT = 0x100;
const TENSION_BIAS = 0x200;
const USER_SLOPES = 0x400;
const FLAT_BESIDE_EQUALS = 0x1000;
const TIME_INDEPENDENT = 0x2000;
const NEVER_OVERSHOOTS = 0x4000;
const WEIGHTED_OUT = 0x1000000;
const WEIGHTED_NEXT_IN = 0x2000000;

interface Key {
  time: number;
  value: number;
  flags: number;
  slopeIn: number;
  slopeOut: number;
  /** How far along its segment each handle reaches. */
  weightIn: number;
  weightOut: number;
}

function slopeBetween(a: Key, b: Key): number {
  return (b.value - a.value) / (b.time - a.time) || 0;
}

function automaticSlope(before: Key | undefined, key: Key, after: Key | undefined): number {
  const { flags } = key;
  if (flags & FLAT_BESIDE_EQUALS && (before?.value === key.value || after?.value === key.value)) return 0;
  if (!before || !after) return flags & NEVER_OVERSHOOTS ? 0 : slopeBetween(before ?? key, after ?? key);
  const [left, right] = [slopeBetween(before, key), slopeBetween(key, after)];
  let slope = slopeBetween(before, after);
  if (!(flags & TIME_INDEPENDENT)) {
    slope = (slope + left + ((right - left) * (key.time - before.time)) / (after.time - before.time)) / 2;
  }
  if (!(flags & NEVER_OVERSHOOTS)) return slope;
  const sign = Math.sign(slope);
  return sign * clamp(Math.min((left * sign) / key.weightIn, (right * sign) / key.weightOut), 0, Math.abs(slope));
}

export class Curve {
  readonly keys: Key[];

  constructor(record: FbxRecord, { isText, version }: FbxFile) {
    const values = numbersIn(record, "KeyValueFloat");
    const [flags, runs, data] = ["KeyAttrFlags", "KeyAttrRefCount", "KeyAttrDataFloat"].map((name) =>
      numbersIn(record, name),
    );
    // Newer text files write these floats as the whole numbers that have the same bits.
    const floats = isText && version >= 7200 ? new Float32Array(Int32Array.from(data).buffer) : Float32Array.from(data);
    const halves = new Uint16Array(floats.buffer);
    const shapes: number[] = [];
    let [shape, left] = [0, runs[0]];
    let [slopeIn, weightIn] = [0, 1 / 3];
    this.keys = Array.from(numbersIn(record, "KeyTime"), (ticks, at): Key => {
      while (left-- <= 0 && shape < runs.length - 1) left = runs[++shape];
      shapes.push(shape);
      const weight = (flag: number, half: number): number =>
        flags[shape] & flag ? halves[shape * 8 + 4 + half] / 9999 : 1 / 3;
      const own = { flags: flags[shape], slopeOut: floats[shape * 4] || 0, weightOut: weight(WEIGHTED_OUT, 0) };
      const key = { time: ticks / TICKS_PER_SECOND, value: values[at] || 0, slopeIn, weightIn, ...own };
      [slopeIn, weightIn] = [floats[shape * 4 + 1] || 0, weight(WEIGHTED_NEXT_IN, 1)];
      return key;
    });
    for (const [at, key] of this.keys.entries()) {
      const [before, after] = [this.keys[at - 1], this.keys[at + 1]];
      if (key.flags & TENSION_BIAS) {
        const [tension, continuity, bias] = floats.subarray(shapes[at] * 4);
        const span = before && after ? (after.time - before.time) / 2 : (after ?? key).time - (before ?? key).time;
        const [rise, nextRise] = [key.value - (before ?? key).value, (after ?? key).value - key.value];
        const slope = (side: number): number =>
          ((1 - tension) *
            (rise * (1 + bias) * (1 + continuity * side) + nextRise * (1 - bias) * (1 - continuity * side))) /
            (span * (before && after ? 2 : 1)) || 0;
        Object.assign(key, { slopeIn: slope(-1), slopeOut: slope(1) });
      } else if (key.flags & CUBIC && !(key.flags & USER_SLOPES)) {
        key.slopeOut = automaticSlope(before, key, after);
        key.slopeIn = key.slopeOut;
      }
    }
  }

  /** The times of its keys, and a moment before each jump. */
  get times(): number[] {
    return this.keys.flatMap(({ time, value }, at) => {
      const before = this.keys[at - 1];
      return before?.flags & CONSTANT && before.value !== value ? [time - 0.001, time] : time;
    });
  }

  valueAt(time: number): number {
    const { keys } = this;
    let [low, high] = [0, keys.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (keys[middle].time <= time) low = middle;
      else high = middle;
    }
    const [from, to] = [keys[low], keys[low + 1]];
    if (!to || time <= from.time) return from.value;
    if (from.flags & CONSTANT) return from.flags & TAKES_NEXT ? to.value : from.value;
    const span = to.time - from.time;
    const share = (time - from.time) / span;
    if (!(from.flags & CUBIC)) return from.value + (to.value - from.value) * share;
    const leaving = from.value + from.slopeOut * from.weightOut * span;
    const arriving = to.value - to.slopeIn * to.weightIn * span;
    return bezier(from.value, leaving, arriving, to.value, bezierTime(from.weightOut, 1 - to.weightIn, share));
  }
}
