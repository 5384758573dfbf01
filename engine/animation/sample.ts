// A track's value at a time. It uses arithmetic and square roots alone, which round alike everywhere.

import { sinCosDegrees } from "../core/trig.ts";
import { HOLD, type Track } from "./clip-format.ts";

export function bezier(a: number, b: number, c: number, d: number, t: number): number {
  const s = 1 - t;
  return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/** Where a curve from 0 to 1, with these two handles, reaches `x`. */
export function bezierTime(first: number, second: number, x: number): number {
  let t = x;
  for (let step = 0, low = 0, high = 1; step < 30; step++, t = (low + high) / 2) {
    const miss = bezier(0, first, second, 1, t) - x;
    if (Math.abs(miss) < 1e-9) break;
    if (miss < 0) low = t;
    else high = t;
  }
  return t;
}

/** The last key at or before `time`, or the first. */
export function keyAt(times: Float32Array, time: number): number {
  let low = 0;
  for (let high = times.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle;
  }
  return low;
}

export function normalizeQuaternion(q: Float64Array, at: number): void {
  const length = Math.sqrt(q[at] * q[at] + q[at + 1] * q[at + 1] + q[at + 2] * q[at + 2] + q[at + 3] * q[at + 3]);
  const scale = length > 0 ? 1 / length : 0;
  q[at] *= scale;
  q[at + 1] *= scale;
  q[at + 2] *= scale;
  q[at + 3] = length > 0 ? q[at + 3] * scale : 1;
}

/** Turns at a steady rate between the quaternion at `values[from]` and the next. */
function slerp(values: Float32Array, from: number, t: number, out: Float64Array, at: number): void {
  const to = from + 4;
  const dot =
    values[from] * values[to] +
    values[from + 1] * values[to + 1] +
    values[from + 2] * values[to + 2] +
    values[from + 3] * values[to + 3];
  // sin(tθ)/sin θ as a series in cos θ - 1. Keys are mostly close together, where the first term alone is off by a millionth.
  const gap = Math.abs(dot) - 1;
  const s = 1 - t;
  let a = s;
  let b = t;
  for (let n = 1, termA = s, termB = t; gap < -1e-3 && n < 30 && Math.abs(termA) + Math.abs(termB) > 1e-5; n++) {
    const factor = gap / (n * (2 * n + 1));
    termA *= (s * s - n * n) * factor;
    termB *= (t * t - n * n) * factor;
    a += termA;
    b += termB;
  }
  if (dot < 0) b = -b;
  const x = values[from] * a + values[to] * b;
  const y = values[from + 1] * a + values[to + 1] * b;
  const z = values[from + 2] * a + values[to + 2] * b;
  const w = values[from + 3] * a + values[to + 3] * b;
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1);
  out[at] = x * scale;
  out[at + 1] = y * scale;
  out[at + 2] = z * scale;
  out[at + 3] = w * scale;
}

const halves = /* @__PURE__ */ new Float64Array(6);

/** Replaces three angles with their quaternion. */
function anglesToQuaternion(out: Float64Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    halves[axis * 2] = out[at + axis] / 2;
    sinCosDegrees(halves, axis * 2, halves, axis * 2);
  }
  const [sx, cx, sy, cy, sz, cz] = halves;
  out[at] = sx * cy * cz + cx * sy * sz;
  out[at + 1] = cx * sy * cz - sx * cy * sz;
  out[at + 2] = cx * cy * sz - sx * sy * cz;
  out[at + 3] = cx * cy * cz + sx * sy * sz;
}

function hermite({ values, size }: Track, key: number, t: number, span: number, out: Float64Array, at: number): void {
  for (let part = 0, from = (key * 3 + 1) * size; part < size; part++, from++) {
    const to = from + 3 * size;
    out[at + part] =
      t === 0
        ? values[from]
        : bezier(
            values[from],
            values[from] + (values[from + size] * span) / 3,
            values[to] - (values[to - size] * span) / 3,
            values[to],
            t,
          );
  }
}

/** Writes the value at `out[at]`. Any rotation comes as a quaternion. `key` is `keyAt(track.times, time)`. */
export function sample(track: Track, key: number, time: number, out: Float64Array, at: number): void {
  const { times, values, size, type, eases, interpolation } = track;
  const span = key + 1 < times.length ? times[key + 1] - times[key] : 0;
  let t = span > 0 && time > times[key] && interpolation !== "step" ? (time - times[key]) / span : 0;
  if (eases && t > 0) {
    const ease = key * 4;
    t =
      eases[ease] === HOLD
        ? 0
        : bezier(0, eases[ease + 1], eases[ease + 3], 1, bezierTime(eases[ease], eases[ease + 2], t));
  }
  const from = key * size;
  if (interpolation === "cubic") {
    hermite(track, key, t, span, out, at);
    if (type === "rotation") normalizeQuaternion(out, at);
  } else if (t === 0) {
    for (let part = 0; part < size; part++) out[at + part] = values[from + part];
    if (type === "rotation") normalizeQuaternion(out, at);
  } else if (type === "rotation") slerp(values, from, t, out, at);
  else {
    for (let part = 0; part < size; part++) {
      out[at + part] = values[from + part] + (values[from + size + part] - values[from + part]) * t;
    }
  }
  if (type === "angles") anglesToQuaternion(out, at);
}

export function sampleAt(track: Track, time: number): Float64Array {
  const value = new Float64Array(Math.max(4, track.size));
  sample(track, keyAt(track.times, time), time, value, 0);
  return value;
}
