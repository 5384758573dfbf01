// Finds every overlapping pair in a crowd from scratch. The boxes are sorted along one axis and dealt into strips across
// another, so each meets only the few that follow it in its strip, and memory is read in order.

import { GRID_LIMIT, overlap } from "./grid-box.ts";
import type { PairSet } from "./pair-set.ts";

/** Strips further apart than this share a bucket. */
const BUCKETS = 256;
const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const SAMPLES = 31;
/** Any choice of axes finds the same pairs, and a crowd keeps its shape for a while. */
const RUNS_PER_CHOICE = 16;
/** Strips widen until a box lies in no more than this many, on average. */
const MAX_COPIES = 3;
// An entry is a box, then its id.
const ID = 6;
const ENTRY_SIZE = 7;

const digitStarts = new Int32Array(DIGITS + 1);
const bucketStarts = new Int32Array(BUCKETS + 1);

/** Turns the count of each kind, kept one place on, into where that kind starts. */
function accumulate(starts: Int32Array): void {
  for (let kind = 1; kind < starts.length; kind++) starts[kind] += starts[kind - 1];
}

function countDigits(sorted: Int32Array, count: number, least: number, shift: number): void {
  for (let i = 0; i < count; i++) digitStarts[(((sorted[i * 2] - least) >> shift) & (DIGITS - 1)) + 1]++;
}

function dealByDigit(from: Int32Array, to: Int32Array, count: number, least: number, shift: number): void {
  for (let i = 0; i < count; i++) {
    const at = digitStarts[((from[i * 2] - least) >> shift) & (DIGITS - 1)]++;
    to[at * 2] = from[i * 2];
    to[at * 2 + 1] = from[i * 2 + 1];
  }
}

export class StripSweep {
  /** A sort key and an id for each box. */
  private order: Int32Array = new Int32Array(0);
  private spare: Int32Array = new Int32Array(0);
  private entries: Int32Array = new Int32Array(0);
  private boxes: Int32Array = new Int32Array(0);
  private count = 0;
  private runs = 0;
  /** Of the sort keys. */
  private least = 0;
  private greatest = 0;
  private along = 0;
  private across = 1;
  /** A strip is two to this power wide. */
  private shift = 0;

  /** The box of an id starts at the id times `stride`. */
  constructor(
    private readonly stride: number,
    private readonly found: PairSet,
  ) {}

  /** Adds each overlapping pair to `found` once, among the first `count` ids. */
  run(boxes: Int32Array, ids: Int32Array, count: number): void {
    if (this.order.length < count * 2) {
      this.order = new Int32Array(count * 3);
      this.spare = new Int32Array(count * 3);
    }
    this.boxes = boxes;
    this.count = count;
    if (this.runs++ % RUNS_PER_CHOICE === 0) this.chooseAxes(ids);
    for (; ; this.shift = Math.min(31, this.shift + 2)) {
      bucketStarts.fill(0);
      this.measure(ids);
      accumulate(bucketStarts);
      if (bucketStarts[BUCKETS] <= count * MAX_COPIES) break;
    }
    const size = bucketStarts[BUCKETS] * ENTRY_SIZE;
    if (this.entries.length < size) this.entries = new Int32Array(size * 2);
    const bits = 32 - Math.clz32(this.greatest - this.least);
    for (let shift = 0; shift < bits; shift += DIGIT_BITS) this.sortByDigit(shift);
    this.deal();
    // Dealing has moved each bucket's start to its end.
    for (let bucket = 0; bucket < BUCKETS; bucket++) {
      this.sweep(bucket, bucket > 0 ? bucketStarts[bucket - 1] : 0, bucketStarts[bucket]);
    }
  }

  /** The two along which the boxes lie furthest apart for their size. Medians keep a floor or a stray from deciding. */
  private chooseAxes(ids: Int32Array): void {
    const { boxes, stride, count } = this;
    const samples = Array.from({ length: SAMPLES }, (_, i) => ids[Math.floor((i * count) / SAMPLES)] * stride);
    const axes = [0, 1, 2].map((axis) => {
      const lows = Int32Array.from(samples, (at) => boxes[at + axis]).sort();
      const size = Int32Array.from(samples, (at) => boxes[at + axis + 3] - boxes[at + axis]).sort()[SAMPLES >> 1];
      return { axis, size, room: (lows[SAMPLES - 4] - lows[3]) / (size + 1) };
    });
    const [along, across] = axes.sort((a, b) => b.room - a.room);
    this.along = along.axis;
    this.across = across.axis;
    this.shift = Math.min(31, 33 - Math.clz32(across.size));
  }

  /** Counts the entries of each bucket, and lists the sort keys. */
  private measure(ids: Int32Array): void {
    const { boxes, stride, count, order, along, across, shift } = this;
    this.least = GRID_LIMIT;
    this.greatest = -GRID_LIMIT;
    for (let i = 0; i < count; i++) {
      const at = ids[i] * stride;
      const key = boxes[at + along];
      if (key < this.least) this.least = key;
      if (key > this.greatest) this.greatest = key;
      order[i * 2] = key;
      order[i * 2 + 1] = ids[i];
      const first = boxes[at + across] >> shift;
      const last = Math.min(boxes[at + across + 3] >> shift, first + BUCKETS - 1);
      for (let strip = first; strip <= last; strip++) bucketStarts[(strip & (BUCKETS - 1)) + 1]++;
    }
  }

  private sortByDigit(shift: number): void {
    const { order, spare, count, least } = this;
    digitStarts.fill(0);
    countDigits(order, count, least, shift);
    accumulate(digitStarts);
    dealByDigit(order, spare, count, least, shift);
    this.order = spare;
    this.spare = order;
  }

  private deal(): void {
    const { boxes, stride, count, order, entries, across, shift } = this;
    for (let i = 0; i < count; i++) {
      const id = order[i * 2 + 1];
      const at = id * stride;
      const first = boxes[at + across] >> shift;
      const last = Math.min(boxes[at + across + 3] >> shift, first + BUCKETS - 1);
      for (let strip = first; strip <= last; strip++) {
        const entry = bucketStarts[strip & (BUCKETS - 1)]++ * ENTRY_SIZE;
        for (let axis = 0; axis < 6; axis += 3) {
          entries[entry + axis] = boxes[at + axis];
          entries[entry + axis + 1] = boxes[at + axis + 1];
          entries[entry + axis + 2] = boxes[at + axis + 2];
        }
        entries[entry + ID] = id;
      }
    }
  }

  private sweep(bucket: number, from: number, to: number): void {
    const { entries, along, across, shift, found } = this;
    const end = to * ENTRY_SIZE;
    for (let i = from * ENTRY_SIZE; i < end; i += ENTRY_SIZE) {
      const reach = entries[i + along + 3];
      for (let j = i + ENTRY_SIZE; j < end && entries[j + along] <= reach; j += ENTRY_SIZE) {
        // Two that share several strips count in the first.
        const ahead = entries[j + across] - entries[i + across];
        const strip = (entries[j + across] - (ahead & (ahead >> 31))) >> shift;
        const isFirst = (((strip & (BUCKETS - 1)) ^ bucket) - 1) >>> 31;
        found.add(entries[i + ID], entries[j + ID], overlap(entries, i, j) & isFirst);
      }
    }
  }
}
