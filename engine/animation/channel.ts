// One field of one entity, as numbers that tracks can drive.

import { formatColor, parseColor } from "../core/color.ts";
import type { Entity } from "../core/entity.ts";
import { LOCAL_SIZE, POSITION, ROTATION, SCALE, type Transforms } from "../core/transforms.ts";
import { isColor, isPlain, type Plain } from "../core/values.ts";
import { Scripts } from "../script/scripts.ts";
import type { Track, TrackType } from "./clip-format.ts";
import { sampleAt } from "./sample.ts";

export interface Channel {
  readonly entity: Entity;
  /** Where a transform field lies in `Transforms.local`, or `ELSEWHERE`. */
  readonly place: number;
  /** The component's name, or `scripts` and a script's id, then the keys down to the value. */
  readonly path: readonly string[];
  readonly type: TrackType;
  /** The value before any clip drove it, to which it returns. */
  readonly rest: Float64Array;
  /** It had no value, as with a uniform that the entity does not override. `rest` is then the first key. */
  readonly wasAbsent: boolean;
}

export const ELSEWHERE = -1;
const AXES = ["x", "y", "z"];

/** The object that has the path's last key. */
function holderOf(entity: Entity, path: readonly string[]): Plain | undefined {
  if (path.length === 1) return entity as unknown as Plain;
  const store = entity.game.findStore(path[0]);
  // Asking for the view gives the entity values of its own, where it shared them.
  if (Object.isFrozen(store?.rows.get(entity))) store?.view(entity);
  let holder = store?.rows.get(entity) as Plain | undefined;
  const isScript = path[0] === "scripts";
  if (isScript) holder = entity.game.use(Scripts).byId(entity, path[1]) as Plain | undefined;
  for (let at = isScript ? 2 : 1; at < path.length - 1; at++) holder = holder?.[path[at]] as Plain | undefined;
  return holder;
}

/** The names of uniforms and morphs may hold dots, so a field is split only as far as there are objects. */
function pathOf(entity: Entity, field: string): string[] {
  const keys = field.split(".");
  let length = 2;
  while (length < keys.length && holderOf(entity, keys.slice(0, length + 1)) instanceof Object) length++;
  return keys.length > length ? [...keys.slice(0, length - 1), keys.slice(length - 1).join(".")] : keys;
}

function numbersOf(value: unknown, size: number): number[] {
  if (isColor(value)) return parseColor(value).slice(0, size);
  return isPlain(value) ? AXES.slice(0, size).map((axis) => Number(value[axis])) : [value].flat().map(Number);
}

/** Undefined if the entity has no such field. */
export function openChannel(entity: Entity, track: Track): Channel | undefined {
  const { field, size } = track;
  const type = track.type === "angles" ? "rotation" : track.type;
  const path = pathOf(entity, field);
  const place = { "transform.position": POSITION, "transform.rotation": ROTATION, "transform.scale": SCALE }[field];
  if (place !== undefined) {
    const at = entity.slot * LOCAL_SIZE + place;
    const rest =
      place === ROTATION ? entity.transform.quaternion : entity.game.world.transforms.local.subarray(at, at + 3);
    const fits = place === ROTATION ? type === "rotation" : size === 3;
    return fits ? { entity, place, path, type, rest: Float64Array.from(rest), wasAbsent: false } : undefined;
  }
  const holder = path.length > 1 || field === "enabled" ? holderOf(entity, path) : undefined;
  if (!holder) return undefined;
  const value = holder[path[path.length - 1]];
  const now = numbersOf(value, size);
  const rest =
    now.length === size && now.every(Number.isFinite) ? Float64Array.from(now) : sampleAt(track, 0).slice(0, size);
  return { entity, place: ELSEWHERE, path, type, rest, wasAbsent: value === undefined };
}

export function removeField({ entity, path }: Channel): void {
  delete holderOf(entity, path)?.[path[path.length - 1]];
  if (entity.alive) entity.game.findStore(path[0])?.changed.emit(entity);
}

/** Gives the field the numbers from `values[from]` on. */
export function writeChannel(channel: Channel, transforms: Transforms, values: Float64Array, from: number): void {
  const { entity, place } = channel;
  if (!entity.alive) return;
  if (place === ELSEWHERE) {
    writeField(channel, values, from);
    return;
  }
  const { local } = transforms;
  const at = entity.slot * LOCAL_SIZE + place;
  local[at] = values[from];
  local[at + 1] = values[from + 1];
  local[at + 2] = values[from + 2];
  if (place === ROTATION) local[at + 3] = values[from + 3];
  transforms.touch(entity.slot);
}

function writeField({ entity, path, type, rest }: Channel, values: Float64Array, from: number): void {
  const holder = holderOf(entity, path);
  if (!holder) return;
  const key = path[path.length - 1];
  const old = holder[key];
  if (rest.length === 1) {
    const value = type === "switch" ? values[from] >= 0.5 : values[from];
    if (value === old) return;
    holder[key] = value;
  } else {
    const numbers = [...values.subarray(from, from + rest.length)];
    const value = type === "color" ? formatColor(numbers) : numbers;
    if (String(value) === String(type === "color" ? old : numbersOf(old, rest.length))) return;
    if (isPlain(old)) for (const [axis, number] of numbers.entries()) old[AXES[axis]] = number;
    else holder[key] = value;
  }
  entity.game.findStore(path[0])?.changed.emit(entity);
}
