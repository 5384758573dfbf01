import type { Entity } from "../core/entity.ts";
import { LOCAL_SIZE, POSITION } from "../core/transforms.ts";
import type { Quad } from "../core/vector.ts";
import { type Channel, ELSEWHERE, openChannel, removeField, writeChannel } from "./channel.ts";
import type { Clip } from "./clip-format.ts";
import { tiltFor, turnQuaternion, turnVector } from "./fitting.ts";
import { keyAt, normalizeQuaternion, sample } from "./sample.ts";
import { findTargets } from "./targets.ts";

/** One clip's part in a pose. */
export interface Share {
  clip: Clip;
  /** In seconds from the clip's beginning. */
  time: number;
  weight: number;
}

/** How a clip's tracks meet a rig. */
interface Binding {
  /** For each track, the index of its channel, or -1. */
  channels: Int32Array;
  /** This skeleton's size beside that of the clip's own. */
  stride: number;
  /** The index of the track with root motion, or -1. */
  root: number;
  /** For each track, the turn that stands it up in this skeleton, if it needs one. */
  tilts: readonly (Quad | undefined)[] | undefined;
}

/** The most numbers in one value: a 4×4 matrix. */
export const WIDEST_VALUE = 16;

const value = /* @__PURE__ */ new Float64Array(WIDEST_VALUE);
const origin = /* @__PURE__ */ new Float64Array(3);
const travel = /* @__PURE__ */ new Float64Array(3);
let sums = /* @__PURE__ */ new Float64Array(0);
let weights = /* @__PURE__ */ new Float64Array(0);

/** Adds `part` times `weight` to the sum at `at`. A quaternion and its negative are one turn, so the nearer is used. */
function accumulate({ type, rest }: Channel, at: number, part: Float64Array, weight: number): void {
  const into = sums;
  if (type !== "rotation") {
    for (let i = 0; i < rest.length; i++) into[at + i] += part[i] * weight;
    return;
  }
  const dot = into[at] * part[0] + into[at + 1] * part[1] + into[at + 2] * part[2] + into[at + 3] * part[3];
  const signed = dot < 0 ? -weight : weight;
  into[at] += part[0] * signed;
  into[at + 1] += part[1] * signed;
  into[at + 2] += part[2] * signed;
  into[at + 3] += part[3] * signed;
}

/** Poses an entity and those below it from clips. All that it remembers is plain data, so it is part of the state. */
export class Rig {
  private readonly channels: Channel[] = [];
  /** By the clip's version. */
  private readonly bindings = new Map<string, Binding>();
  /** For each channel, whether the last pose drove it. One that is let go returns to rest, and is then left alone. */
  private readonly driven: boolean[] = [];
  /** The version of the clip that made the last pose alone. */
  private solo = "";

  constructor(private readonly top: Entity) {}

  /** The weights must add up to 1 or less. With `inPlace`, root motion is left out. */
  pose(shares: readonly Share[], inPlace = false): void {
    const solo = shares.length === 1 && shares[0].weight === 1 ? shares[0].clip.version : "";
    if (solo && solo === this.solo) this.apply(shares[0], inPlace, false);
    else this.blend(shares, inPlace);
    this.solo = solo;
  }

  /** Has each clip that lacks a target look for its targets again, as after a model was swapped. */
  lookAgain(): void {
    for (const [version, { channels }] of this.bindings) {
      if (channels.every((index) => index >= 0 && this.channels[index].entity.alive)) continue;
      this.bindings.delete(version);
      this.solo = "";
    }
  }

  /** Adds the clip's level travel between two times, times `weight`, to a vector in the world. */
  addTravel(clip: Clip, from: number, to: number, weight: number, sum: number[]): void {
    const { channels, root, stride, tilts } = this.bind(clip);
    const parent = root < 0 ? null : this.channels[channels[root]].entity.parent;
    if (!parent) return;
    this.levelTravel(clip, root, from, to, value);
    if (tilts?.[root]) turnVector(tilts[root], value);
    const m = parent.transform.worldMatrix;
    for (let axis = 0; axis < 3; axis++) {
      sum[axis] += (m[axis] * value[0] + m[axis + 3] * value[1] + m[axis + 6] * value[2]) * stride * weight;
    }
  }

  private levelTravel({ tracks, start }: Clip, root: number, from: number, to: number, out: Float64Array): void {
    const track = tracks[root];
    const up = track.up as readonly number[];
    sample(track, keyAt(track.times, start + from), start + from, origin, 0);
    sample(track, keyAt(track.times, start + to), start + to, out, 0);
    let rise = 0;
    for (let axis = 0; axis < 3; axis++) rise += (out[axis] - origin[axis]) * up[axis];
    for (let axis = 0; axis < 3; axis++) out[axis] -= origin[axis] + rise * up[axis];
  }

  private blend(shares: readonly Share[], inPlace: boolean): void {
    for (const { clip } of shares) this.bind(clip);
    const { channels, driven } = this;
    const { transforms } = this.top.game.world;
    if (weights.length < channels.length) {
      weights = new Float64Array(channels.length * 2);
      sums = new Float64Array(weights.length * WIDEST_VALUE);
    }
    weights.fill(0, 0, channels.length);
    sums.fill(0, 0, channels.length * WIDEST_VALUE);
    for (const share of shares) this.apply(share, inPlace, true);
    for (let index = 0; index < channels.length; index++) {
      const channel = channels[index];
      const at = index * WIDEST_VALUE;
      if (weights[index] === 0 && !driven[index]) continue;
      driven[index] = weights[index] > 0;
      if (weights[index] < 1 - 1e-9) accumulate(channel, at, channel.rest, 1 - weights[index]);
      if (channel.type === "rotation") normalizeQuaternion(sums, at);
      if (channel.wasAbsent && !driven[index]) removeField(channel);
      else writeChannel(channel, transforms, sums, at);
    }
  }

  /** Samples a clip into the sums, or else straight into its fields. */
  private apply({ clip, time, weight }: Share, inPlace: boolean, intoSums: boolean): void {
    const { channels, root, stride, tilts } = this.bind(clip);
    const { transforms } = this.top.game.world;
    const { tracks } = clip;
    const moment = clip.start + time;
    let searched: Float32Array | undefined;
    let key = 0;
    for (let at = 0; at < tracks.length; at++) {
      if (channels[at] < 0) continue;
      const track = tracks[at];
      const channel = this.channels[channels[at]];
      if (track.times !== searched) key = keyAt(track.times, moment);
      searched = track.times;
      const isFitted = (stride !== 1 && channel.place === POSITION) || (inPlace && at === root);
      const tilt = tilts?.[at];
      if (!intoSums && !isFitted && !tilt && channel.place !== ELSEWHERE) {
        const { slot, alive } = channel.entity;
        if (!alive) continue;
        sample(track, key, moment, transforms.local, slot * LOCAL_SIZE + channel.place);
        transforms.touch(slot);
        continue;
      }
      sample(track, key, moment, value, 0);
      if (isFitted) {
        travel.fill(0);
        if (inPlace && at === root) this.levelTravel(clip, root, 0, time, travel);
        for (let axis = 0; axis < 3; axis++) value[axis] = (value[axis] - travel[axis]) * stride;
      }
      if (tilt) (channel.place === POSITION ? turnVector : turnQuaternion)(tilt, value);
      if (intoSums) {
        accumulate(channel, channels[at] * WIDEST_VALUE, value, weight);
        weights[channels[at]] += weight;
      } else writeChannel(channel, transforms, value, 0);
    }
  }

  private bind({ version, tracks }: Clip): Binding {
    const known = this.bindings.get(version);
    if (known) return known;
    const keyOf = ({ entity, path }: Channel): string => `${entity.id} ${path}`;
    const indices = new Map(
      this.channels.flatMap((channel, index) => (channel.entity.alive ? [[keyOf(channel), index]] : [])),
    );
    const used = new Set<number>();
    const targets = findTargets(this.top, tracks);
    const channels = Int32Array.from(tracks, (track, at) => {
      const opened = targets[at] && openChannel(targets[at], track);
      if (!opened) return -1;
      const index = indices.get(keyOf(opened)) ?? this.channels.push(opened) - 1;
      indices.set(keyOf(opened), index);
      this.driven[index] ??= false;
      if (used.has(index) || this.channels[index].rest.length !== opened.rest.length) return -1;
      used.add(index);
      return index;
    });

    let [own, theirs] = [0, 0];
    for (const [at, { reach }] of tracks.entries()) {
      const bone = targets[at];
      if (!reach || !bone) continue;
      const moved = this.channels[indices.get(`${bone.id} transform,position`) ?? -1];
      const [x, y, z] = moved?.rest ?? bone.transform.position.toJSON();
      own += Math.sqrt(x * x + y * y + z * z);
      theirs += reach;
    }
    const stride = Math.abs(own - theirs) > theirs * 0.001 ? own / theirs : 1;
    // A clip that turns the bone's parent too brings its own way up.
    const tilts = tracks.map(({ up }, at) => {
      const bone = targets[at];
      return up && bone && !targets.includes(bone.parent ?? bone) ? tiltFor(bone, up) : undefined;
    });
    const root = tracks.findIndex(({ travels }, at) => travels && channels[at] >= 0);
    const binding = { channels, stride, root, tilts: tilts.some(Boolean) ? tilts : undefined };
    this.bindings.set(version, binding);
    return binding;
  }
}
