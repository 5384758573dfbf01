import { Signal } from "./signal.ts";

/** Something that happened outside the simulation: its kind, then JSON details, as in `["key", "Space", true]`. */
export type OutsideEvent = readonly [kind: string, ...details: unknown[]];

export interface RecordedEvent {
  tick: number;
  event: OutsideEvent;
}

/** The only way into a simulation. Events wait for the next tick and are recorded with it, so a run can be repeated. */
export class Outside {
  /** Emitted for each event as its tick begins. */
  readonly received = new Signal<[OutsideEvent]>();
  /** A live tick is about to take the queued events: the moment to send what has to be polled for. */
  readonly polling = new Signal();
  /** A tick, live or replayed, is about to get its events. */
  readonly delivering = new Signal();
  #queued: OutsideEvent[] = [];
  #log = new Map<number, OutsideEvent[]>();
  /** Ticks up to this one take their events from the log. */
  #playsUntil = 0;

  send(event: OutsideEvent): void {
    this.#queued.push(event);
  }

  /** A fact that holds for the whole run, recorded at tick 0: `live`, unless the recording has one of this kind. */
  constant(kind: string, live: unknown): unknown {
    const known = this.#log.get(0) ?? [];
    const event = known.find(([other]) => other === kind);
    if (!event) this.#log.set(0, [...known, [kind, live]]);
    return event ? event[1] : live;
  }

  get recording(): RecordedEvent[] {
    return [...this.#log].flatMap(([tick, events]) => events.map((event) => ({ tick, event })));
  }

  /** Feeds these events in place of live ones, up to and including `lastTick`. */
  play(recording: readonly RecordedEvent[], lastTick: number): void {
    this.#log = new Map();
    for (const { tick, event } of recording) this.#log.set(tick, [...(this.#log.get(tick) ?? []), event]);
    this.#playsUntil = lastTick;
  }

  /** Forgets what came after `tick`, so that play goes on live from there. Otherwise a restored game repeats it. */
  cutAfter(tick: number): void {
    for (const recorded of this.#log.keys()) if (recorded > tick) this.#log.delete(recorded);
    this.#playsUntil = tick;
  }

  /** Forgets the events that wait for the next live tick. */
  discardQueued(): void {
    this.#queued = [];
  }

  /** @internal */
  deliver(tick: number): void {
    if (tick > this.#playsUntil) {
      this.#playsUntil = tick;
      this.polling.emit();
      if (this.#queued.length > 0) this.#log.set(tick, this.#queued.splice(0));
    }
    this.delivering.emit();
    for (const event of this.#log.get(tick) ?? []) this.received.emit(event);
  }
}
