import type { Entity } from "../core/entity.ts";
import type { Feature, Game } from "../core/game.ts";
import { Signal } from "../core/signal.ts";
import { type Caller, gameOf } from "../script/owner.ts";

const MAX_DEPTH = 100;

function isOwnVariable(name: string): boolean {
  return name.startsWith("self.");
}

/** The numbers that rules keep. Those whose names begin with "self." belong to one entity. */
export class VariableService {
  /** `owner` is null for a shared one. */
  readonly changed = new Signal<[name: string, owner: Entity | null]>();
  readonly #byOwner = new Map<Entity | null, Map<string, number>>();
  #depth = 0;

  constructor(game: Game) {
    game.state.track("variables", this.#byOwner);
    game.world.destroyed.on((entity) => this.#byOwner.delete(entity));
  }

  /** Those that have been set: an entity's own, or with null the shared ones. */
  of(owner: Entity | null): Record<string, number> {
    return Object.fromEntries(this.#byOwner.get(owner) ?? []);
  }

  get(name: string, entity: Entity | null = null): number {
    return this.#byOwner.get(isOwnVariable(name) ? entity : null)?.get(name) ?? 0;
  }

  set(name: string, value: number, entity: Entity | null = null): void {
    const owner = isOwnVariable(name) ? entity : null;
    if (!Number.isFinite(value)) throw new Error(`The variable "${name}" takes a number, not ${value}.`);
    if (value === this.get(name, owner) || owner?.alive === false) return;
    if (this.#depth >= MAX_DEPTH) throw new Error(`The variable "${name}" keeps changing itself.`);
    this.#byOwner.set(owner, (this.#byOwner.get(owner) ?? new Map()).set(name, value));
    this.#depth++;
    try {
      this.changed.emit(name, owner);
    } finally {
      this.#depth--;
    }
  }
}

export const Variables: Feature<VariableService> = (game) => new VariableService(game);

function entityOf(caller: Caller): Entity | null {
  return ("entity" in caller ? caller.entity : "transform" in caller ? caller : null) as Entity | null;
}

/** A variable of the rules. It is 0 until set. */
export function getVariable(caller: Caller, name: string): number {
  return gameOf(caller).use(Variables).get(name, entityOf(caller));
}

/** Rules that watch the variable fire at once. */
export function setVariable(caller: Caller, name: string, value: number): void {
  gameOf(caller).use(Variables).set(name, value, entityOf(caller));
}
