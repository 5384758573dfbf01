import { type ClipInfo, packTracks, type Track } from "../../../../engine/animation/clip-format.ts";
import { type ClipSettings, clipSettingsFields } from "../../../../engine/animation/clip-settings.ts";
import { sampleAt } from "../../../../engine/animation/sample.ts";
import { axisOf, identity, invert } from "../../../../engine/core/matrix.ts";
import { clamp } from "../../../../engine/core/scalar.ts";
import { runningValues } from "../../../../engine/core/values.ts";
import type { ImportedAsset } from "../../importer.ts";
import type { Placed, Space } from "./hierarchy.ts";
import { damaged } from "./limits.ts";
import { morphNames } from "./mesh.ts";
import { cleanName, fingerprintOf, uniqueNames } from "./names.ts";
import type { SourceClip, SourceNode, SourceTrack } from "./source.ts";

/** An animation as the file has it. Settings cut clips from it. */
export interface Take {
  name: string;
  duration: number;
  tracks: Track[];
}

const ONE_KEY = Float32Array.of(0);
/** What programs call an animation that nobody named. */
const STOCK_NAME = /^(mixamo\.com|take \d+|animation|default|scene|unreal take)$/i;

function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-6 * Math.max(1, Math.abs(a));
}

function upAt({ parent }: Placed): readonly number[] {
  return axisOf(invert(parent?.world ?? identity()), 1)
    .normalize()
    .toJSON();
}

function convertTrack(
  { property, interpolation, times, values: given }: SourceTrack,
  at: Placed,
  space: Space,
): Track[] {
  const isMorph = typeof property === "number";
  const morph = isMorph && at.node.mesh && morphNames(at.node.mesh)[property];
  if (times.length === 0 || (isMorph && !morph)) return [];
  const size = isMorph ? 1 : property === "rotation" ? 4 : 3;
  if (given.length !== times.length * size * (interpolation === "cubic" ? 3 : 1) || !given.every(Number.isFinite)) {
    throw damaged(`the animation of "${at.name}" has missing values`);
  }
  const values = isMorph ? given : Float32Array.from(space.convert(property, given, !at.parent));
  const track: Track = {
    target: at.path,
    field: isMorph ? `morph.weights.${morph}` : `transform.${property}`,
    type: property === "rotation" ? "rotation" : "numbers",
    size,
    interpolation,
    times,
    values,
  };
  if (property === "rotation" && at.node.isBone && at.parent?.node.isBone) track.reach = Math.hypot(...at.position);
  if (!isMorph && property !== "scale" && at.node.isBone && !at.parent?.node.isBone) track.up = upAt(at);
  if (interpolation === "cubic" || !values.every((value, index) => isNear(value, values[index % size]))) return [track];
  // A bone that keeps its length is left alone, so that another skeleton keeps its own proportions.
  const isLength = (property === "position" && at.parent?.node.isBone) || property === "scale";
  if (isLength && at.node.isBone && at[property as "scale"].every((rest, axis) => isNear(rest, values[axis])))
    return [];
  return [{ ...track, times: ONE_KEY, values: values.slice(0, size) }];
}

function convertTake({ tracks: given }: SourceClip, placed: Map<SourceNode, Placed>, space: Space): Track[] {
  const shared = new Map<string, Float32Array>();
  const tracks: Track[] = [];
  let root: { track: Track; at: Placed } | undefined;
  for (const source of given) {
    const at = placed.get(source.node);
    for (const track of at ? convertTrack(source, at, space) : []) {
      const key = Buffer.from(track.times.buffer, track.times.byteOffset, track.times.byteLength).toString("latin1");
      track.times = shared.get(key) ?? track.times;
      shared.set(key, track.times);
      tracks.push(track);
      const travels = source.property === "position" && track.times.length > 1;
      if (at && travels && at.depth < (root?.at.depth ?? Infinity)) root = { track, at };
    }
  }
  if (root) Object.assign(root.track, { up: upAt(root.at), travels: true });
  return tracks;
}

export function convertTakes(clips: readonly SourceClip[], placed: Map<SourceNode, Placed>, space: Space): Take[] {
  const rank = ({ tracks }: SourceClip): string =>
    String(
      tracks
        .map(({ node, property, values }) => `${placed.get(node)?.path} ${property} ${fingerprintOf(values)}`)
        .sort(),
    );
  const names = uniqueNames(clips, ({ name }) => cleanName(name) || "Animation", rank);
  return clips.map((clip) => ({
    name: names.get(clip) as string,
    duration: clip.duration,
    tracks: convertTake(clip, placed, space),
  }));
}

/** Takes out the steady level travel between two times, and leaves the sway. */
function onTheSpot(track: Track, start: number, end: number): Track {
  const { up, travels, times, interpolation } = track;
  if (!up || !travels || end <= start) return track;
  const [from, to] = [start, end].map((time) => sampleAt(track, time));
  const rise = up.reduce((sum, part, axis) => sum + part * (to[axis] - from[axis]), 0);
  const speed = up.map((part, axis) => (to[axis] - from[axis] - part * rise) / (end - start));
  const perKey = interpolation === "cubic" ? 9 : 3;
  const values = track.values.map((value, at) => {
    const isSlope = perKey === 9 && Math.floor(at / 3) % 3 !== 1;
    return value - speed[at % 3] * (isSlope ? 1 : times[Math.floor(at / perKey)] - start);
  });
  return { ...track, values, travels: false };
}

/** Only the keys that a range needs. */
function trimmed(tracks: readonly Track[], start: number, end: number): Track[] {
  const cut = new Map<Float32Array, Float32Array>();
  return tracks.map((track) => {
    const { times, values } = track;
    const first = Math.max(
      0,
      times.findLastIndex((time) => time <= start),
    );
    const beyond = times.findIndex((time, at) => at >= first && time >= end) + 1 || times.length;
    if (!cut.has(times)) cut.set(times, times.subarray(first, beyond));
    const perKey = values.length / times.length;
    return {
      ...track,
      times: cut.get(times) as Float32Array,
      values: values.subarray(first * perKey, beyond * perKey),
    };
  });
}

/** By a key that renaming and trimming leave alone. A take with no settings is one whole clip. */
export function cutClips(
  takes: readonly Take[],
  all: readonly ClipSettings[],
  fileName: string,
): Map<string, ImportedAsset> {
  const clips = new Map<string, ImportedAsset>();
  for (const take of takes) {
    const own = all.filter((settings) => settings.take === take.name);
    if (!own.some(({ id }) => !id)) own.unshift(runningValues(clipSettingsFields));
    const takeName = takes.length === 1 && STOCK_NAME.test(take.name) ? fileName : take.name.replace(/^.*\|/, "");
    for (const settings of own) {
      const id = settings.id || (clips.has(take.name) ? settings.name : "");
      const start = clamp(settings.start, 0, take.duration);
      const end = clamp(settings.end || take.duration, start, take.duration);
      const tracks = trimmed(take.tracks, start, end).map((track) =>
        settings.rootMotion ? track : onTheSpot(track, start, end),
      );
      const data: ClipInfo = {
        name: settings.name || takeName,
        start,
        duration: end - start,
        loop: settings.loop,
        events: settings.events.toSorted((a, b) => a.at - b.at),
      };
      clips.set(id ? `${take.name}/${cleanName(id)}` : take.name, {
        data,
        payload: { bytes: packTracks(tracks), extension: "keys" },
      });
    }
  }
  return clips;
}
