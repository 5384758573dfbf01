// Imported and hand-keyed clips share one form: a list of tracks, each of which drives one field of one entity. On
// disk it is a JSON list followed by the keys, which load as views.

import { notState } from "../core/state.ts";

/**
 * What a track's numbers are. A `rotation` is a quaternion and `angles` are three degrees; both turn the entity. A
 * `color` is sRGB from 0 to 1, and a `switch` is on from one half up.
 */
export type TrackType = "numbers" | "rotation" | "angles" | "color" | "switch";

export interface Track {
  /** The names from below the animator's entity down to the target, joined by "/". Empty for that entity itself. */
  target: string;
  /** Such as `transform.position`, `light.intensity`, `material.uniforms.tint`, `morph.weights.smile` or `enabled`. */
  field: string;
  type: TrackType;
  /** How many numbers make one value. */
  size: number;
  /** A `cubic` key is three values, as in glTF: the slope into it, itself, and the slope out. */
  interpolation: "step" | "linear" | "cubic";
  /** Ascending seconds. Tracks share this array where they can, so that one search serves them all. */
  times: Float32Array;
  values: Float32Array;
  /** For each `linear` key, the four numbers of a CSS `cubic-bezier` that times the way to the next, or `HOLD`s. */
  eases?: Float32Array;
  /** A bone's distance from its parent in the clip's own skeleton, by which travel is fitted to another. */
  reach?: number;
  /** On the tracks of a skeleton's top bone, and on the one that travels: which way is up, in their values' space. */
  up?: readonly number[];
  /** On the one track that carries root motion. */
  travels?: boolean;
}

/** An ease that keeps a key's value until the next key. */
export const HOLD = -1;

export interface ClipEvent {
  at: number;
  name: string;
}

/** The `data` of a clip's entry. */
export interface ClipInfo {
  name: string;
  /** Where it begins among its tracks' times. */
  start: number;
  duration: number;
  loop: boolean;
  /** In seconds from its beginning, ascending. */
  events: readonly ClipEvent[];
}

export interface Clip extends ClipInfo {
  readonly [notState]: true;
  /** Changes when the tracks do. */
  version: string;
  tracks: readonly Track[];
}

const ARRAYS = ["times", "values", "eases"] as const;

export function packTracks(tracks: readonly Track[]): Uint8Array {
  const spans = new Map<Float32Array, [start: number, length: number]>();
  let end = 0;
  const header = JSON.stringify(tracks, (_key, value) => {
    if (!(value instanceof Float32Array)) return value;
    if (!spans.has(value)) {
      spans.set(value, [end, value.length]);
      end += value.length;
    }
    return spans.get(value);
  });
  const text = new TextEncoder().encode(header);
  const keysAt = 4 + Math.ceil(text.length / 4) * 4;
  const bytes = new Uint8Array(keysAt + end * 4).fill(32, 4, keysAt);
  new DataView(bytes.buffer).setUint32(0, keysAt, true);
  bytes.set(text, 4);
  for (const [array, [start]] of spans) new Float32Array(bytes.buffer, keysAt).set(array, start);
  return bytes;
}

export function unpackTracks(bytes: ArrayBuffer): Track[] {
  const keysAt = new DataView(bytes).getUint32(0, true);
  const views = new Map<number, Float32Array | undefined>();
  const view = (span?: [number, number]): Float32Array | undefined => {
    if (span && !views.has(span[0])) views.set(span[0], new Float32Array(bytes, keysAt + span[0] * 4, span[1]));
    return span && views.get(span[0]);
  };
  const stored = JSON.parse(new TextDecoder().decode(bytes.slice(4, keysAt)));
  return stored.map((track: Track & Record<(typeof ARRAYS)[number], [number, number]>): Track => {
    const { target, field, type, size, interpolation, reach, up, travels } = track;
    const [times, values, eases] = ARRAYS.map((name) => view(track[name])) as Float32Array[];
    // Every track gets the same shape, which keeps the sampler's loop fast.
    return { target, field, type, size, interpolation, times, values, eases, reach, up, travels };
  });
}

export function makeClip(info: ClipInfo, tracks: readonly Track[], version: string): Clip {
  return { ...info, [notState]: true, version, tracks };
}
