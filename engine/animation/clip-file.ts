// A `.clip` file holds keys made by hand or on a timeline. It becomes the same tracks as an imported animation.

import { parseColor } from "../core/color.ts";
import { field, type Values } from "../core/field.ts";
import { isColor } from "../core/values.ts";
import { type ClipInfo, HOLD, type Track } from "./clip-format.ts";
import { eventsField } from "./clip-settings.ts";
import { WIDEST_VALUE } from "./rig.ts";

/** Each is the four numbers of a CSS `cubic-bezier`, which a key may also give itself. */
export const EASES: Readonly<Record<string, readonly number[]>> = {
  linear: [1 / 3, 1 / 3, 2 / 3, 2 / 3],
  in: [0.42, 0, 1, 1],
  out: [0, 0, 0.58, 1],
  smooth: [0.42, 0, 0.58, 1],
  hold: [HOLD, HOLD, HOLD, HOLD],
};

export type KeyValue = number | boolean | string | number[];

const keyFields = {
  at: field.number({ min: 0, unit: "s" }),
  value: field.data<KeyValue>({ default: 0 }),
  ease: field.data<string | number[]>({ default: "linear", help: "How it goes on to the next key." }),
};

const trackFields = {
  target: field.string({ help: 'Names below the animator, joined by "/". Empty for its own entity.' }),
  field: field.string({ help: "Such as transform.position or material.uniforms.tint." }),
  keys: field.list(field.group(keyFields)),
};

export const clipFileFields = {
  duration: field.number({ min: 0, unit: "s", help: "Up to the last key, if 0." }),
  loop: field.boolean({ default: true }),
  events: eventsField,
  tracks: field.list(field.group(trackFields)),
};

export type ClipFile = Values<typeof clipFileFields>;

export function compileTrack({ target, field, keys: given }: ClipFile["tracks"][number]): Track {
  const keys = given.toSorted((a, b) => a.at - b.at);
  const refuse = (cause: string): Error => new Error(`The track for ${field}${target && ` of "${target}"`} ${cause}.`);
  const first = keys[0].value;
  const type =
    typeof first === "boolean"
      ? "switch"
      : isColor(first)
        ? "color"
        : field === "transform.rotation"
          ? "angles"
          : "numbers";
  const hasAlpha = keys.some(({ value }) => isColor(value) && value.length % 4 === 1);
  const values = keys.map(({ value }) =>
    isColor(value) ? parseColor(value).slice(0, hasAlpha ? 4 : 3) : [value].flat().map(Number),
  );
  const size = type === "angles" ? 3 : values[0].length;
  if (
    size === 0 ||
    size > WIDEST_VALUE ||
    values.some((value) => value.length !== size || !value.every(Number.isFinite))
  ) {
    throw refuse("needs keys that are all numbers, vectors of one size, colours or switches");
  }
  const eases = keys.flatMap(({ ease }) => {
    const numbers = typeof ease === "string" ? EASES[ease] : ease;
    if (numbers?.length === 4) return numbers;
    throw refuse(`has an unknown ease. Use ${Object.keys(EASES).join(", ")} or four numbers`);
  });
  return {
    target,
    field,
    type,
    size,
    interpolation: type === "switch" ? "step" : "linear",
    times: Float32Array.from(keys, ({ at }) => at),
    values: Float32Array.from(values.flat()),
    eases: keys.some(({ ease }) => ease !== "linear") ? Float32Array.from(eases) : undefined,
  };
}

/** Throws if a track makes no sense. */
export function compileClip(name: string, file: ClipFile): { info: ClipInfo; tracks: Track[] } {
  const keyed = file.tracks.filter(({ keys }) => keys.length > 0);
  const events = file.events.toSorted((a, b) => a.at - b.at);
  const last = [...events, ...keyed.flatMap(({ keys }) => keys)].reduce((most, { at }) => Math.max(most, at), 0);
  return {
    info: { name, start: 0, duration: file.duration || last, loop: file.loop, events },
    tracks: keyed.map(compileTrack),
  };
}
