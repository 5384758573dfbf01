import type { Entity } from "../core/entity.ts";
import type { Fields, Givens } from "../core/field.ts";
import type { Feature, Game } from "../core/game.ts";
import { Signal } from "../core/signal.ts";
import { type Plain, runningValues, toRunning } from "../core/values.ts";
import { type ScriptEntry, scriptId } from "../document/entity-record.ts";
import { Input } from "../input/input.ts";
import type { ScriptBase, ScriptType } from "./script.ts";

export type ScriptClass = ScriptType<Fields, ScriptBase>;

/** Runs scripts, in the order attached. One that throws is reported and switched off, and the others go on. */
export class ScriptService {
  /** By asset id. While there are none, as in the Scene view, records' scripts are left out. */
  classes: Map<string, ScriptClass> | undefined;
  /** A script's `start` has just run. */
  readonly started = new Signal<[ScriptBase]>();
  readonly detached = new Signal<[ScriptBase]>();
  /** An error has switched a script off. */
  readonly failed = new Signal<[ScriptBase]>();
  /** Changes whenever a script is attached or removed, so that caches of `of` can tell. */
  revision = 0;
  readonly #game: Game;
  readonly #state = {
    all: [] as ScriptBase[],
    unstarted: new Set<ScriptBase>(),
    byEntity: new Map<Entity, Map<string, ScriptBase>>(),
    hasRemoved: false,
  };

  constructor(game: Game) {
    this.#game = game;
    game.state.track("scripts", this.#state);
    game.tasks.add({
      name: "Scripts",
      phase: "Update",
      group: "Logic",
      whilePaused: true,
      run: (dt) => this.#update(dt),
    });
    game.world.destroying.on((entity) => {
      for (const id of this.#state.byEntity.get(entity)?.keys() ?? []) this.#detach(entity, id);
    });
    game.use(Input).happened.on((announce) => {
      for (const script of this.#state.all) {
        try {
          if (this.runs(script)) announce(script);
        } catch (error) {
          this.fail(script, error);
        }
      }
    });
  }

  /** Every script, by entity. */
  get attached(): ScriptBase[] {
    return [...this.#state.byEntity.values()].flatMap((scripts) => [...scripts.values()]);
  }

  /** The scripts that have started, in that order. One that was just removed is still here, switched off. */
  get running(): readonly ScriptBase[] {
    return this.#state.all;
  }

  /** Adds a script to an entity. Its `start` runs before its first `update`. */
  attach<F extends Fields, Instance extends ScriptBase>(
    entity: Entity,
    type: ScriptType<F, Instance>,
    fields: Givens<F> = {},
    id: string = this.#game.world.makeId(),
  ): Instance {
    if (!entity.alive) throw new Error(`"${entity.name}" has been destroyed.`);
    const script = new type(entity, runningValues(type.fields, fields, this.#game.world.byId));
    const { byEntity, unstarted } = this.#state;
    byEntity.set(entity, (byEntity.get(entity) ?? new Map()).set(id, script));
    unstarted.add(script);
    this.revision++;
    return script;
  }

  of(entity: Entity): ScriptBase[] {
    return [...(this.#state.byEntity.get(entity)?.values() ?? [])];
  }

  /** By the ids of their entries. */
  byIdOn(entity: Entity): ReadonlyMap<string, ScriptBase> | undefined {
    return this.#state.byEntity.get(entity);
  }

  /** Takes the id of a script's entry in a scene, or of its file. */
  byId(entity: Entity, id: string): ScriptBase | undefined {
    const type = this.classes?.get(id);
    return this.#state.byEntity.get(entity)?.get(id) ?? this.of(entity).find((script) => script.constructor === type);
  }

  isAttached(script: ScriptBase): boolean {
    return this.of(script.entity).includes(script);
  }

  /** Whether it gets calls in this tick. */
  runs(script: ScriptBase): boolean {
    return script.enabled && script.entity.active && (script.whilePaused || !this.#game.tickIsPaused);
  }

  remove(script: ScriptBase): void {
    for (const [id, other] of this.#state.byEntity.get(script.entity) ?? []) {
      if (other === script) this.#detach(script.entity, id);
    }
  }

  /** Starts the scripts that have not started. A system calls it before it calls hooks of its own. */
  startPending(): void {
    const { unstarted, all } = this.#state;
    if (unstarted.size === 0) return;
    for (const script of [...unstarted]) {
      // A paused game starts scripts too, since `start` is where one may set `whilePaused`.
      if (!script.enabled || !script.entity.active || !unstarted.delete(script)) continue;
      all.push(script);
      this.call(script, () => script.start?.());
      this.started.emit(script);
    }
  }

  /** Reports what a script threw, and switches it off. */
  fail(script: ScriptBase, error: unknown): void {
    script.enabled = false;
    this.failed.emit(script);
    this.report(script, error);
  }

  report(script: ScriptBase, error: unknown): void {
    const [id] = [...(this.classes ?? [])].find(([, type]) => type === script.constructor) ?? [];
    this.#game.reportError(error, this.#game.resources.catalog.find(id)?.path ?? "", `On "${script.entity.name}"`);
  }

  /** Runs a piece of a script's code, and deals with it throwing. */
  call(script: ScriptBase, run: () => void): void {
    try {
      run();
    } catch (error) {
      this.fail(script, error);
    }
  }

  /** Makes an entity's scripts follow a change in its record. */
  follow(entity: Entity, before: readonly ScriptEntry[], after: readonly ScriptEntry[]): void {
    if (!this.classes) return;
    const kept = new Set(after.map(scriptId));
    for (const entry of before) if (!kept.has(scriptId(entry))) this.#detach(entity, scriptId(entry));
    for (const [index, entry] of after.entries()) {
      const isRepeat = after.findIndex((other) => scriptId(other) === scriptId(entry)) < index;
      const id = isRepeat ? `${scriptId(entry)} ${index}` : scriptId(entry);
      const script = this.#state.byEntity.get(entity)?.get(id);
      if (script) this.#edit(script, before.find((old) => scriptId(old) === id) ?? entry, entry);
      else this.#attachEntry(entity, entry, id);
    }
  }

  #attachEntry(entity: Entity, { source, fields, enabled = true }: ScriptEntry, id: string): void {
    const asset = this.#game.resources.catalog.find(source);
    try {
      const type = this.classes?.get(asset?.id ?? source.asset);
      if (!type) throw new Error("This script is missing, or has no default export.");
      this.attach(entity, type, fields as Givens<Fields>, id).enabled &&= enabled;
    } catch (error) {
      this.#game.reportError(error, asset?.path ?? source.path ?? source.asset);
    }
  }

  #edit(script: ScriptBase, before: ScriptEntry, after: ScriptEntry): void {
    if (before.enabled !== after.enabled) script.enabled = after.enabled ?? true;
    for (const [name, field] of Object.entries((script.constructor as ScriptClass).fields)) {
      const value = after.fields?.[name];
      if (before.fields?.[name] !== value)
        (script as unknown as Plain)[name] = toRunning(field, value, this.#game.world.byId);
    }
  }

  #detach(entity: Entity, id: string): void {
    const { byEntity, unstarted } = this.#state;
    const scripts = byEntity.get(entity);
    const script = scripts?.get(id);
    if (!scripts || !script) return;
    scripts.delete(id);
    this.revision++;
    if (scripts.size === 0) byEntity.delete(entity);
    if (!unstarted.delete(script)) this.call(script, () => script.onDestroy?.());
    script.enabled = false;
    this.#state.hasRemoved = true;
    this.detached.emit(script);
  }

  #update(dt: number): void {
    const state = this.#state;
    if (state.hasRemoved) state.all = state.all.filter((script) => script.enabled || this.isAttached(script));
    state.hasRemoved = false;
    this.startPending();
    const { all } = state;
    const isPaused = this.#game.tickIsPaused;
    for (let i = 0; i < all.length; i++) {
      const script = all[i];
      // Not through `call`: a closure for each script and tick would keep the collector busy.
      try {
        if (script.enabled && script.entity.active && (!isPaused || script.whilePaused)) script.update?.(dt);
      } catch (error) {
        this.fail(script, error);
      }
    }
    // What was spawned in this tick has started before it collides or is drawn.
    this.startPending();
  }
}

export const Scripts: Feature<ScriptService> = (game) => new ScriptService(game);
