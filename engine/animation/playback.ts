import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import { clamp } from "../core/scalar.ts";
import type { AnimatorValues } from "./animator-fields.ts";
import type { Clip } from "./clip-format.ts";
import type { Clips } from "./clips.ts";
import { mixOf } from "./mix.ts";
import { Rig, type Share } from "./rig.ts";

export interface PlayOptions {
  /** Seconds. The animator's `fade`, if missing. */
  fade?: number;
  /** Seconds into the clip. */
  from?: number;
}

/** A clip, or the blend, that is playing or fading out. */
interface Layer {
  clip: AssetRef | null;
  /** From 0 to 1 through the clip. Clips that are blended share it, which keeps their feet in step. */
  phase: number;
  weight: number;
  hasEnded: boolean;
}

/** What one tick of an animator did, besides posing. */
export interface Outcome {
  events: string[];
  ended: AssetRef | undefined;
  /** Root motion, in the world. */
  travel: number[];
}

/** Changing clip faster than they fade drops the faintest. */
const MAX_LAYERS = 4;

/** The one or two clips of a layer, with weights that add up to 1. One that is not ready is left out. */
function sharesOf(ref: AssetRef | null, values: AnimatorValues, clips: Clips): Share[] {
  const shares: Share[] = [];
  for (const { clip: wanted, weight } of mixOf(ref, values)) {
    const clip = clips.get(wanted);
    if (clip) shares.push({ clip, time: 0, weight });
  }
  if (shares.length === 1) shares[0].weight = 1;
  return shares;
}

/** Adds the events from one phase up to, but not at, another. Phases run on past 1 and below 0 as a clip loops. */
function passEvents(
  { events, duration }: Clip,
  from: number,
  to: number,
  loops: boolean,
  ends: boolean,
  names: string[],
): void {
  const way = to < from ? -1 : 1;
  const passed: [distance: number, name: string][] = [];
  for (const { at, name } of events) {
    let phase = duration > 0 ? Math.min(at / duration, 1) : 0;
    // An event at the very end belongs to the lap that it ends, not to the next.
    if (loops && phase === Number(way > 0)) phase -= way * 1e-9;
    if (loops) phase += way * Math.ceil((from - phase) * way);
    for (; (phase - from) * way >= 0 && ((to - phase) * way > 0 || (ends && phase === to)); phase += way) {
      passed.push([(phase - from) * way, name]);
      if (!loops) break;
    }
  }
  for (const [, name] of passed.sort((a, b) => a[0] - b[0])) names.push(name);
}

/** Where one animator is in its clips. It is plain data, and part of the game's state. */
export class Playback {
  /** The last is the current one. */
  readonly layers: Layer[] = [];
  /** The assets that it holds in `Clips`. */
  readonly held = new Set<string>();
  /** Set to start the animator's clip afresh, even if it is playing. */
  request: PlayOptions | undefined = undefined;
  /** Seconds into the current clip. */
  time = 0;
  private fade = 0;
  private readonly rig: Rig;

  constructor(entity: Entity) {
    this.rig = new Rig(entity);
  }

  advance(values: AnimatorValues, clips: Clips, dt: number, outcome: Outcome): void {
    const { layers } = this;
    if (this.request || layers.length === 0 || layers[layers.length - 1].clip?.asset !== values.clip?.asset) {
      this.change(values, clips);
    }
    if (layers.length === 0) return;
    const current = layers[layers.length - 1];
    const before = current.weight;
    current.weight = this.fade > 0 ? Math.min(1, before + dt / this.fade) : 1;
    if (current.weight === 1) layers.splice(0, layers.length - 1);
    const all: Share[] = [];
    for (const layer of layers) {
      if (layer !== current) layer.weight *= (1 - current.weight) / (1 - before);
      const shares = sharesOf(layer.clip, values, clips);
      if (shares.length > 0) this.advanceLayer(layer, shares, values, dt, outcome);
      for (const share of shares) if (share.weight > 0) all.push(share);
    }
    this.rig.pose(all, values.rootMotion);
  }

  /** Returns what it drove to how it was. */
  rest(): void {
    this.rig.pose([]);
  }

  private change(values: AnimatorValues, clips: Clips): void {
    const { layers, request } = this;
    const { clip, blend, speed } = values;
    const shares = sharesOf(clip, values, clips);
    if (shares.length === 0 && (clip || blend.some((point) => point.clip) || layers.length === 0)) return;
    this.rig.lookAgain();
    this.request = undefined;
    this.fade = layers.length > 0 ? (request?.fade ?? values.fade) : 0;
    // A loop that is still fading out goes on from where it is.
    const fading =
      request || (clip && !shares[0].clip.loop) ? -1 : layers.findIndex((layer) => layer.clip?.asset === clip?.asset);
    const phase =
      request?.from === undefined ? Number(speed < 0) : clamp(request.from / shares[0]?.clip.duration || 0, 0, 1);
    const [layer = { clip, phase, weight: 0, hasEnded: false }] = fading < 0 ? [] : layers.splice(fading, 1);
    if (layers.length >= MAX_LAYERS) {
      const [faintest, next] = layers.sort((a, b) => a.weight - b.weight);
      next.weight += faintest.weight;
      layers.shift();
    }
    layers.push(layer);
  }

  /** Moves a layer on, and gives its shares their times and final weights. */
  private advanceLayer(layer: Layer, shares: Share[], values: AnimatorValues, dt: number, outcome: Outcome): void {
    const lead = (shares[1]?.weight > 0.5 ? shares[1] : shares[0]).clip;
    const loops = values.loop === "clip" ? lead.loop : values.loop === "on";
    let duration = 0;
    for (const { clip, weight } of shares) duration += clip.duration * weight;
    const from = layer.phase;
    const step = duration > 0 ? (dt * values.speed) / duration || 0 : loops ? 0 : Math.sign(values.speed);
    const to = loops ? from + step : clamp(from + step, 0, 1);
    const laps = loops ? Math.floor(to) : 0;
    const hasEnded = !loops && step !== 0 && to === Number(step > 0);
    const ends = hasEnded && !layer.hasEnded;
    layer.phase = to - laps;
    if (step !== 0) layer.hasEnded = hasEnded;
    if (layer === this.layers[this.layers.length - 1]) {
      this.time = layer.phase * lead.duration;
      if (lead.events.length > 0) passEvents(lead, from, to, loops, ends, outcome.events);
      if (ends && layer.clip) outcome.ended = layer.clip;
    }
    for (const share of shares) {
      const { clip } = share;
      share.time = layer.phase * clip.duration;
      share.weight *= layer.weight;
      if (!values.rootMotion) continue;
      this.rig.addTravel(clip, from * clip.duration, share.time, share.weight, outcome.travel);
      if (laps !== 0) this.rig.addTravel(clip, 0, clip.duration, share.weight * laps, outcome.travel);
    }
  }
}
