import type { Entity } from "../core/entity.ts";
import type { Feature, Game } from "../core/game.ts";
import { Signal } from "../core/signal.ts";
import { type Caller, callHandler, gameOf, type Handler, type KeptHandler, keepHandler } from "./owner.ts";
import type { ScriptBase } from "./script.ts";
import { Scripts } from "./scripts.ts";

const MAX_DEPTH = 100;

/** Events with the same name are the same event. */
export interface GameEvent<Data = void> {
  readonly name: string;
  /** Only carries the type. */
  readonly data?: Data;
}

/* @__NO_SIDE_EFFECTS__ */
export function defineEvent<Data = void>(name: string): GameEvent<Data> {
  return Object.freeze({ name });
}

export class Listener {
  done = false;

  constructor(
    readonly script: ScriptBase,
    public handler: KeptHandler,
  ) {}

  cancel(): void {
    this.done = true;
    // A closure left here would keep snapshots inexact.
    this.handler = "";
  }
}

export class EventService {
  /** Every event, for features that are not scripts. */
  readonly emitted = new Signal<[name: string, data: unknown, to: Entity | undefined]>();
  readonly #game: Game;
  readonly #byName = new Map<string, Map<ScriptBase, Listener[]>>();
  #depth = 0;

  constructor(game: Game) {
    this.#game = game;
    game.state.track("events", this.#byName);
    game.use(Scripts).detached.on((script) => {
      for (const byScript of this.#byName.values()) byScript.delete(script);
    });
  }

  add(name: string, listener: Listener): void {
    const byScript = this.#byName.get(name) ?? new Map<ScriptBase, Listener[]>();
    const others = byScript.get(listener.script)?.filter(({ done }) => !done) ?? [];
    this.#byName.set(name, byScript.set(listener.script, [...others, listener]));
  }

  emit(name: string, data: unknown, to?: Entity): void {
    if (this.#depth >= MAX_DEPTH) throw new Error(`The event "${name}" keeps causing itself.`);
    const scripts = this.#game.use(Scripts);
    const byScript = this.#byName.get(name);
    const hearers = to ? scripts.of(to) : [...(byScript?.keys() ?? [])];
    this.#depth++;
    try {
      for (const listener of hearers.flatMap((script) => byScript?.get(script) ?? [])) {
        const { script, handler, done } = listener;
        // Not `runs`: a paused script still hears, or it would miss what a menu changes.
        if (!done && script.enabled && script.entity.active) {
          scripts.call(script, () => callHandler(script, handler, [data]));
        }
      }
      this.emitted.emit(name, data, to);
    } finally {
      this.#depth--;
    }
  }
}

export const Events: Feature<EventService> = (game) => new EventService(game);

/** Calls `handler` for each `event` until the script ends, as in `listen(this, Scored, this.addPoints)`. */
export function listen<Data>(script: ScriptBase, event: GameEvent<Data>, handler: Handler<[NoInfer<Data>]>): Listener {
  const listener = new Listener(script, keepHandler(script, handler));
  script.game.use(Events).add(event.name, listener);
  return listener;
}

/** Calls the event's listeners now, in the order in which they began to listen. */
export function emit<Data>(caller: Caller, event: GameEvent<Data>, ...[data]: DataArgument<Data>): void {
  gameOf(caller).use(Events).emit(event.name, data);
}

/** As `emit`, but only that entity's scripts hear it. */
export function emitTo<Data>(entity: Entity, event: GameEvent<Data>, ...[data]: DataArgument<Data>): void {
  entity.game.use(Events).emit(event.name, data, entity);
}

type DataArgument<Data> = undefined extends Data ? [data?: NoInfer<Data>] : [data: NoInfer<Data>];
