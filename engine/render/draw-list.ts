import type { Transforms } from "../core/transforms.ts";
import type { Batch } from "./batch.ts";
import type { Draw } from "./draw.ts";
import type { Members } from "./members.ts";
import type { Pass, PassKind, SortedSource } from "./pass.ts";
import type { Runs } from "./runs.ts";

/** By batch id: its first draw, null if it has none, and undefined until a pass sees it. */
type Plans = (Draw | null | undefined)[];

/** Turns the entities that a pass sees into draws. A bucket is a batch's plain entities, or its mirrored ones. */
export class DrawList implements SortedSource {
  readonly #plans: Record<PassKind | "lean", Plans> = { color: [], lean: [], depth: [], id: [] };
  /** Every bucket, in the order to draw. */
  #order: Int32Array = new Int32Array(0);
  /** By bucket. It counts the entities, and then marks where they end in `#gathered`. */
  #ends: Int32Array = new Int32Array(0);
  #gathered: Int32Array = new Int32Array(0);

  constructor(
    private readonly transforms: Transforms,
    private readonly members: Members,
    private readonly runs: Runs,
    /** By id. */
    private readonly batches: readonly (Batch | undefined)[],
  ) {}

  /** Call when a batch has come or gone. */
  setOrder(batches: readonly Batch[]): void {
    this.#order = Int32Array.from({ length: batches.length * 2 }, (_, at) => batches[at >> 1].id * 2 + (at & 1));
    this.#ends = new Int32Array(this.batches.length * 2);
    for (const plans of Object.values(this.#plans)) while (plans.length < this.batches.length) plans.push(undefined);
  }

  forgetPlans({ id }: Batch): void {
    const { color, lean, depth, id: ids } = this.#plans;
    color[id] = lean[id] = depth[id] = ids[id] = undefined;
  }

  collect(pass: Pass): void {
    const count = this.members.cull(pass);
    if (count === 0) return;
    this.#gather(count);
    const plans = this.#plansFor(pass);
    const order = this.#order;
    const ends = this.#ends;
    const slots = this.#gathered;
    for (let at = 0, from = 0; from < count; at++) {
      const bucket = order[at];
      const to = ends[bucket];
      if (to === from) continue;
      const id = bucket >> 1;
      if (plans[id] === undefined) plans[id] = (this.batches[id] as Batch).plan(pass.kind);
      if (this.#draw(pass, plans[id], false, slots, from, to, bucket & 1)) this.#sort(pass, from, to);
      from = to;
    }
  }

  drawRun(pass: Pass, slots: Int32Array, count: number): void {
    const plans = this.#plansFor(pass);
    const { batchIds, spheres } = this.members;
    for (let from = 0, to = 1; from < count; to++) {
      const bucket = bucketOf(batchIds, spheres, slots[from]);
      if (to < count && bucketOf(batchIds, spheres, slots[to]) === bucket) continue;
      this.#draw(pass, plans[bucket >> 1] as Draw, true, slots, from, to, bucket & 1);
      from = to;
    }
  }

  #plansFor({ kind, isSimplyLit }: Pass): Plans {
    return this.#plans[kind === "color" && isSimplyLit ? "lean" : kind];
  }

  /** A counting sort of what was seen, by bucket. */
  #gather(count: number): void {
    const { seen, batchIds, spheres } = this.members;
    if (this.#gathered.length < count) this.#gathered = new Int32Array(seen.length);
    const ends = this.#ends.fill(0);
    countBuckets(seen, count, batchIds, spheres, ends);
    toStarts(ends, this.#order);
    fillBuckets(seen, count, batchIds, spheres, ends, this.#gathered);
  }

  /** Adds the sorted draws, or the others. Returns whether it left any out. */
  #draw(
    pass: Pass,
    first: Draw | null,
    isSorted: boolean,
    slots: Int32Array,
    from: number,
    to: number,
    mirrored: number,
  ): boolean {
    let start = -1;
    let hasOthers = false;
    for (let draw = first; draw; draw = draw.next) {
      if (draw.readsScene) pass.readsScene = true;
      if (draw.isSorted !== isSorted) {
        hasOthers = true;
        continue;
      }
      if (start < 0) {
        start = this.runs.instancesOf(pass).add(this.transforms, slots, from, to, pass.alpha, draw.deformer);
      }
      this.runs.draw(pass, draw, start, to - from, mirrored);
    }
    return hasOthers;
  }

  #sort(pass: Pass, from: number, to: number): void {
    const { spheres } = this.members;
    for (let at = from; at < to; at++) {
      const slot = this.#gathered[at];
      pass.addSorted(this, slot, spheres[slot * 4], spheres[slot * 4 + 1], spheres[slot * 4 + 2]);
    }
  }
}

function bucketOf(batchIds: Int32Array, spheres: Float32Array, slot: number): number {
  return batchIds[slot] * 2 + (spheres[slot * 4 + 3] < 0 ? 1 : 0);
}

// Each loop is a function of its own, which the compiler optimizes sooner.

function countBuckets(
  seen: Int32Array,
  count: number,
  batchIds: Int32Array,
  spheres: Float32Array,
  counts: Int32Array,
): void {
  for (let at = 0; at < count; at++) counts[bucketOf(batchIds, spheres, seen[at])]++;
}

function toStarts(counts: Int32Array, order: Int32Array): void {
  for (let at = 0, start = 0; at < order.length; at++) {
    const count = counts[order[at]];
    counts[order[at]] = start;
    start += count;
  }
}

function fillBuckets(
  seen: Int32Array,
  count: number,
  batchIds: Int32Array,
  spheres: Float32Array,
  starts: Int32Array,
  gathered: Int32Array,
): void {
  for (let at = 0; at < count; at++) gathered[starts[bucketOf(batchIds, spheres, seen[at])]++] = seen[at];
}
