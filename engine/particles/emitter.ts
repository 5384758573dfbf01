// The simulation holds no particles, only when and where some were let go. Drawing works out the rest from that.

import type { Entity } from "../core/entity.ts";
import { Hash } from "../core/hash.ts";
import { TICK_SECONDS } from "../core/scheduler.ts";
import { notState } from "../core/state.ts";
import { runningValues } from "../core/values.ts";
import type { XYZ } from "../core/vector.ts";
import { writeDrawnMatrix } from "../render/interpolate.ts";
import { LONGEST_LIFE, MOST_PARTICLES, type ParticleValues, particleFields } from "./fields.ts";

/** Particles that were let go together. It never changes, so snapshots need not copy it. */
export interface Puff {
  readonly [notState]: true;
  /** How many the emitter had let go before. */
  readonly first: number;
  readonly count: number;
  /** On the emitter's clock. The particles are spaced evenly through `span`. */
  readonly time: number;
  readonly span: number;
  /** The emitter's world matrix, then its position when the span began. */
  readonly place: readonly number[];
  /** The emitter's values as they were. */
  readonly recipe: ParticleValues;
}

/** Keeps a time that is a whole number of ticks from rounding into the tick before. */
const SLACK = 1e-9;

export function longestLife({ lifetime }: ParticleValues): number {
  return Math.min(Math.max(lifetime.x, lifetime.y), LONGEST_LIFE);
}

/** One entity's emitting. It is plain data, and part of the game's state. */
export class Emitter {
  /** So snapshots of it count as exact. */
  static readonly privateIsCache = true;
  /** Those that may still have particles alive, oldest first. */
  puffs: Puff[] = [];
  /** Seconds that it has run. */
  time = 0;
  born = 0;
  /** Changes when puffs that may have been drawn do. */
  revision = 0;
  /** From the entity's id, so that effects never disturb the game's random source. */
  readonly seed: number;
  /** Seconds since `emitting` came on, or -1. */
  private elapsed = -1;
  private owed = 0;
  #recipe: ParticleValues | undefined;

  constructor(
    readonly entity: Entity,
    readonly values: ParticleValues,
  ) {
    const hash = new Hash();
    hash.text(entity.id);
    this.seed = hash.value;
  }

  /** Its round is over, and its last particle is gone. */
  get isSpent(): boolean {
    return this.values.ending !== "loop" && this.elapsed > this.values.duration + SLACK && this.puffs.length === 0;
  }

  /** Call when `values` have changed. */
  refresh(): void {
    this.#recipe = undefined;
    if (!this.values.emitting) this.rewind();
  }

  /** The next tick starts a round. Particles that are alive stay. */
  rewind(): void {
    this.elapsed = -1;
    this.owed = 0;
  }

  clear(): void {
    this.rewind();
    this.puffs = [];
  }

  /** Makes the particles that are alive follow the present values too. */
  restyle(): void {
    const recipe = this.#currentRecipe();
    this.puffs = this.puffs.map((puff) => ({ ...puff, recipe }));
    this.revision++;
  }

  /** With `trails`, particles start all along the way that the entity came in this tick. */
  advance(dt: number, trails: boolean): void {
    const { values, puffs } = this;
    if (values.emitting && this.elapsed < 0) {
      this.elapsed = 0;
      const warming = values.prewarm && values.ending === "loop" && puffs.length === 0 ? longestLife(values) : 0;
      for (let left = warming; left > 0; left -= TICK_SECONDS) this.advance(TICK_SECONDS, false);
    }
    if (values.emitting) this.#emit(dt, trails);
    this.time += dt;
    const isGone = ({ time, span, recipe, first, count }: Puff): boolean =>
      time + span + longestLife(recipe) < this.time - dt || first + count <= this.born - MOST_PARTICLES;
    while (puffs.length > 0 && isGone(puffs[0])) puffs.shift();
  }

  release(wanted: number, span = 0, trails = false, at?: XYZ): void {
    const count = Math.min(Math.floor(wanted), MOST_PARTICLES);
    if (!(count > 0)) return;
    const { slot, game } = this.entity;
    const place: number[] = [];
    game.world.transforms.flush();
    writeDrawnMatrix(game.world.transforms, slot, trails ? 0 : 1, place, 0);
    place.push(place[12], place[13], place[14]);
    if (trails) writeDrawnMatrix(game.world.transforms, slot, 1, place, 0);
    if (at) place.splice(12, 7, at.x, at.y, at.z, 1, at.x, at.y, at.z);
    const { time, born: first } = this;
    this.puffs.push({ [notState]: true, first, count, time, span, place, recipe: this.#currentRecipe() });
    this.born += count;
  }

  #currentRecipe(): ParticleValues {
    this.#recipe ??= runningValues(particleFields, this.values);
    return this.#recipe;
  }

  #emit(dt: number, trails: boolean): void {
    const { rate, bursts, ending } = this.values;
    const duration = Math.max(this.values.duration, TICK_SECONDS);
    const from = this.elapsed;
    const to = from + dt;
    this.elapsed = to;
    const rounds = ending === "loop" ? Infinity : 1;
    const timesBefore = (time: number, at: number): number =>
      Math.min(rounds, Math.ceil((time - Math.min(at, duration) - SLACK) / duration));
    for (const { at, count } of bursts) this.release(count * (timesBefore(to, at) - timesBefore(from, at)));
    const span = Math.min(to, duration * rounds) - from;
    if (!(span > 0 && rate > 0)) return;
    this.owed += Math.min(rate * span, MOST_PARTICLES);
    const count = Math.floor(this.owed + SLACK);
    this.owed -= count;
    this.release(count, span, trails);
  }
}
