// FBX animates each number of a transform on its own curve. Takes are sampled into keys of whole poses.

import { refuseBeyond } from "../limits.ts";
import type { SourceClip, SourceNode, SourceTrack, Triple } from "../source.ts";
import { Curve, TICKS_PER_SECOND } from "./curve.ts";
import { type MorphChannel, shapeWeights } from "./geometry.ts";
import type { FbxObject, FbxScene } from "./objects.ts";
import type { FbxFile } from "./records.ts";
import type { ReadTriple } from "./transform.ts";
import { isUnevenScale, type Limb, posesOf, undoesScale } from "./tree.ts";

/** Frames a second, by `TimeMode`. */
const FRAME_RATES = [30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94, 119.88];
const ADDITIVE = 0;

/** One layer's hold on one property. */
interface Driver {
  layer: FbxObject;
  isBase: boolean;
  /** By axis. Where there is no curve, the value is `fixed`. */
  curves: (Curve | undefined)[];
  fixed: (number | undefined)[];
}

export class Take {
  readonly #drivers = new Map<FbxObject, Map<string, Driver[]>>();

  constructor(
    readonly stack: FbxObject,
    file: FbxFile,
  ) {
    for (const [order, layer] of stack.inside("AnimationLayer").entries()) {
      for (const group of layer.number("Mute", 0) ? [] : layer.inside("AnimationCurveNode")) {
        const names = group.inner.some(({ property }) => property === "d|DeformPercent")
          ? ["d|DeformPercent"]
          : ["d|X", "d|Y", "d|Z"];
        const curves = names.map((name) => {
          const link = group.inner.find(({ property }) => property === name);
          const curve = link && new Curve(link.object.record, file);
          return curve?.keys.length ? curve : undefined;
        });
        const driver = {
          layer,
          isBase: order === 0,
          curves,
          fixed: names.map((name) => group.own.get(name)?.[0] as number | undefined),
        };
        for (const { object, property } of group.outer) {
          if (!property) continue;
          const drivers = this.#drivers.get(object) ?? new Map<string, Driver[]>();
          this.#drivers.set(object, drivers.set(property, [...(drivers.get(property) ?? []), driver]));
        }
      }
    }
  }

  curvesOf(object: FbxObject, property?: string): Curve[] {
    const drivers = [...(this.#drivers.get(object) ?? [])].flatMap(([name, list]) =>
      !property || name === property ? list : [],
    );
    return drivers.flatMap(({ curves }) => curves.filter((curve) => curve !== undefined));
  }

  get curves(): Curve[] {
    return [...this.#drivers.keys()].flatMap((object) => this.curvesOf(object));
  }

  readerAt(time: number): ReadTriple {
    return (object, name, blank) => {
      const values = object.triple(name, blank);
      for (const { layer, isBase, curves, fixed } of this.#drivers.get(object)?.get(name) ?? []) {
        const weight = isBase ? 1 : layer.number("Weight", 100) / 100;
        for (const [axis, curve] of curves.entries()) {
          const value = curve?.valueAt(time) ?? (isBase ? fixed[axis] : undefined);
          if (value === undefined) continue;
          if (isBase || layer.number("BlendMode", ADDITIVE) !== ADDITIVE)
            values[axis] += (value - values[axis]) * weight;
          else if (name === "Lcl Scaling") values[axis] *= 1 + (value - 1) * weight;
          else values[axis] += value * weight;
        }
      }
      return values as Triple;
    };
  }

  scalesUnevenly(model: FbxObject): boolean {
    const curves = this.curvesOf(model, "Lcl Scaling");
    return curves.some(({ keys }) =>
      keys.some(({ time }) => isUnevenScale(this.readerAt(time)(model, "Lcl Scaling", 1))),
    );
  }
}

export function frameRateOf({ settings }: FbxScene): number {
  const rate = FRAME_RATES[settings.number("TimeMode", 0)] || settings.number("CustomFrameRate", 30);
  return rate >= 1 && rate <= 120 ? rate : 30;
}

/** The keys' own times, with every frame and half frame added where keys are further apart than a frame. */
function sampleTimes(curves: readonly Curve[], start: number, end: number, rate: number): number[] {
  const moving = curves.filter(({ keys }) =>
    keys.some(({ value, slopeOut }) => value !== keys[0].value || slopeOut !== 0),
  );
  if (moving.length === 0) return [start];
  const keyed = [...new Set([start, end, ...moving.flatMap((curve) => curve.times)])].filter(
    (time) => time >= start && time <= end,
  );
  keyed.sort((a, b) => a - b);
  return keyed.flatMap((time, at) => {
    const times = [time];
    const next = keyed[at + 1] ?? time;
    const steps = rate * 2;
    for (let step = Math.floor(time * steps + 1.01); next - time > 1.01 / rate && step < next * steps - 0.01; step++)
      times.push(step / steps);
    return times;
  });
}

export function sampleTake(
  take: Take,
  rate: number,
  limbs: Iterable<Limb>,
  morphed: readonly [SourceNode, MorphChannel][],
): SourceClip {
  const { stack } = take;
  let [start, end] = ["LocalStart", "LocalStop"].map((name) => stack.number(name, 0) / TICKS_PER_SECOND);
  if (end <= start) {
    start = take.curves.reduce((first, { keys }) => Math.min(first, keys[0].time), Infinity);
    end = take.curves.reduce((last, { keys }) => Math.max(last, keys[keys.length - 1].time), start);
  }
  const tracks: SourceTrack[] = [];
  let keys = 0;
  const sample = <Result>(curves: Curve[], at: (read: ReadTriple) => Result): [Float32Array, Result[]] => {
    keys += (end - start) * rate * 2;
    refuseBeyond("animation keys", keys);
    const times = sampleTimes(curves, start, end, rate);
    return [Float32Array.from(times, (time) => time - start), times.map((time) => at(take.readerAt(time)))];
  };
  for (const limb of limbs) {
    const curves = take.curvesOf(limb.model);
    if (limb.parent && undoesScale(limb)) curves.push(...take.curvesOf(limb.parent.model, "Lcl Scaling"));
    if (curves.length === 0) continue;
    const [times, frames] = sample(curves, (read) => posesOf(limb, read));
    for (const [at, [node]] of frames[0].entries()) {
      for (const property of ["position", "rotation", "scale"] as const) {
        const values = Float32Array.from(frames.flatMap((poses) => poses[at][1][property]));
        tracks.push({ node, property, interpolation: "linear", times, values });
      }
    }
  }
  for (const [node, morph] of morphed) {
    const curves = take.curvesOf(morph.channel);
    if (curves.length === 0) continue;
    const [times, frames] = sample(curves, (read) => shapeWeights(morph, read(morph.channel, "DeformPercent", 0)[0]));
    for (const at of morph.stops.keys()) {
      const values = Float32Array.from(frames, (weights) => weights[at]);
      tracks.push({ node, property: morph.firstMorph + at, interpolation: "linear", times, values });
    }
  }
  return { name: stack.name, tracks, duration: end - start };
}
