import { Catalog } from "./assets.ts";
import { Clock } from "./clock.ts";
import type { ComponentType } from "./component.ts";
import type { Entity } from "./entity.ts";
import type { Fields } from "./field.ts";
import { Outside } from "./outside.ts";
import { messageOf, type Problem } from "./problem.ts";
import { ambient, Random } from "./random.ts";
import { type ReadFile, Resources } from "./resources.ts";
import { Scheduler, type Task, TICK_SECONDS, taskName } from "./scheduler.ts";
import { Signal } from "./signal.ts";
import { notState, State, type StateSnapshot } from "./state.ts";
import { Store } from "./store.ts";
import { type Plain, runningValues } from "./values.ts";
import { World } from "./world.ts";

/** Adds tasks and state to a game, and returns what others may call. Built-in features have no other door. */
export type Feature<Service = void> = (game: Game) => Service;

export interface GameOptions {
  /** The components that its scenes and prefabs may name. */
  components?: readonly ComponentType[];
  catalog?: Catalog;
  readFile?: ReadFile;
  /** The project's `diorama.json`. A feature reads its own section. */
  settings?: Plain;
  seed?: number;
}

export interface Snapshot {
  readonly tick: number;
  readonly parts: StateSnapshot;
}

const DEFAULTS: Plain = {};

/** A simulation. It needs no screen, and the same seed and outside events always give the same states. */
export class Game {
  readonly state = new State();
  readonly tasks = new Scheduler();
  readonly clock = new Clock();
  readonly outside = new Outside();
  readonly problems = new Signal<[Problem]>();
  /** The state was replaced without any store's `changed`. Caches of it must be rebuilt. */
  readonly restored = new Signal();
  /** The moment for changes that may start a load, such as replacing the scene. It can come twice for one tick. */
  readonly beforeTick = new Signal();
  readonly disposed = new Signal();
  readonly world: World;
  readonly resources: Resources;
  readonly components: ReadonlyMap<string, ComponentType>;
  readonly settings: Plain;
  readonly seed: number;
  readonly random: Random;
  readonly #drawRandom = new Random(0);
  readonly #progress = this.state.track("progress", {
    tick: 0,
    played: 0,
    paused: false,
    wasPaused: false,
    timeScale: 1,
  });
  readonly #services = new Map<Feature<unknown>, unknown>();
  readonly #stores = new Map<string, Store>();
  #frames = 0;

  constructor({ components = [], catalog = new Catalog(), readFile, settings = {}, seed = 1 }: GameOptions = {}) {
    const noFiles: ReadFile = () => Promise.reject(new Error("This game was made without `readFile`."));
    this.components = new Map(components.map((type) => [type.name, type]));
    this.settings = settings;
    this.seed = seed;
    this.random = this.state.track("random", new Random(seed));
    ambient.random = this.random;
    this.resources = new Resources(catalog, readFile ?? noFiles, (problem) => this.problems.emit(problem));
    this.world = new World(this);
    this.world.activityChanged.on((entity) => {
      for (const store of this.#stores.values()) if (store.rows.has(entity)) store.changed.emit(entity);
    });
    this.world.destroyed.on((entity) => {
      for (const store of this.#stores.values()) store.remove(entity);
    });
  }

  get [notState](): true {
    return true;
  }

  /** The tick that is running or has just run. The first is 1. */
  get tick(): number {
    return this.#progress.tick;
  }

  /** Seconds of simulated time, pauses left out. */
  get time(): number {
    return this.#progress.played * TICK_SECONDS;
  }

  /** From the next tick on, input still arrives, but only tasks and scripts with `whilePaused` run. */
  get paused(): boolean {
    return this.#progress.paused;
  }
  set paused(paused: boolean) {
    this.#progress.paused = paused;
  }

  /** What `paused` was when this tick began, so that a tick is played or paused as a whole. */
  get tickIsPaused(): boolean {
    return this.#progress.wasPaused;
  }

  /** Changes how often ticks run, never how long one is. */
  get timeScale(): number {
    return this.#progress.timeScale;
  }
  set timeScale(scale: number) {
    // At 0 no tick would come in which to change it back.
    if (!(scale > 0 && scale <= 100)) throw new Error("timeScale must be above 0, up to 100. To stop, set paused.");
    this.#progress.timeScale = scale;
  }

  /** Installs a feature on first use, and returns its service. */
  use<Service>(feature: Feature<Service>): Service {
    const known = this.#services.get(feature);
    if (known !== undefined) return known as Service;
    if (!this.#services.has(feature)) {
      // Marked first, since a feature usually asks for the store of the component that names it.
      this.#services.set(feature, undefined);
      const service = feature(this);
      if (typeof service === "object" && service) Reflect.defineProperty(service, notState, { value: true });
      this.#services.set(feature, service);
    }
    return this.#services.get(feature) as Service;
  }

  get features(): Iterable<Feature<unknown>> {
    return this.#services.keys();
  }

  store<F extends Fields>(type: ComponentType<F>): Store<F> {
    let store = this.#stores.get(type.name);
    if (!store) {
      store = new Store<Fields>(type);
      this.#stores.set(type.name, store);
      this.state.track(
        `component ${type.name}`,
        store.rows,
        type.sharesRows ? { hash: store.hashRows.bind(store) } : {},
      );
    }
    return store as unknown as Store<F>;
  }

  /** For code that knows a component only by name, and must not bring it into the build. */
  findStore(name: string): Store | undefined {
    return this.#stores.get(name);
  }

  /** `Entity.add` without making a view. `given` may be in stored form; `isFixed` promises that it never changes. */
  putComponent(entity: Entity, type: ComponentType, given: Plain, isFixed: boolean = false): void {
    if (!entity.alive) throw new Error(`"${entity.name}" has been destroyed.`);
    const { feature, requires } = type;
    if (feature) this.use(feature);
    for (let at = 0; requires && at < requires.length; at++) {
      if (!entity.has(requires[at])) this.putComponent(entity, requires[at], DEFAULTS, true);
    }
    const store = this.store(type);
    store.put(
      entity,
      isFixed && type.sharesRows ? store.sharedRow(given) : runningValues(type.fields, given, this.world.byId),
    );
  }

  /** Runs one tick. Returns false, having done nothing, while something that the simulation reads is loading. */
  step(): boolean {
    if (this.resources.holdsClock) return false;
    ambient.random = this.random;
    this.beforeTick.emit();
    if (this.resources.holdsClock) return false;
    const progress = this.#progress;
    const tick = ++progress.tick;
    const isPaused = progress.paused;
    progress.wasPaused = isPaused;
    if (!isPaused) progress.played++;
    this.world.transforms.beginTick();
    this.outside.deliver(tick);
    this.tasks.run("Input", tick, this.#taskFailed);
    this.tasks.run("Update", isPaused ? tick : progress.played, this.#taskFailed, isPaused);
    this.world.settle();
    return true;
  }

  /** Runs on to `tick`, waiting for loads on the way. */
  async stepTo(tick: number): Promise<void> {
    while (this.tick < tick) if (!this.step()) await this.resources.idle();
  }

  /** Runs the Render phase. */
  render(): void {
    ambient.random = this.#drawRandom;
    this.tasks.run("Render", ++this.#frames, this.#taskFailed);
    ambient.random = this.random;
  }

  /** Take it between ticks. It can be restored any number of times, into this game only. */
  snapshot(): Snapshot {
    return { tick: this.tick, parts: this.state.snapshot() };
  }

  restore(snapshot: Snapshot): void {
    this.state.restore(snapshot.parts);
    this.restored.emit();
  }

  checksum(): string {
    return this.state.checksum();
  }

  /** Reports an error thrown by project code. */
  reportError(error: unknown, path: string, context?: string): void {
    const message = context ? `${context}: ${messageOf(error)}` : messageOf(error);
    this.problems.emit({ severity: "error", path, message, stack: error instanceof Error ? error.stack : undefined });
  }

  dispose(): void {
    this.disposed.emit();
    this.resources.dispose();
  }

  readonly #taskFailed = (error: unknown, task: Task): void => this.reportError(error, "", `In ${taskName(task)}`);
}
