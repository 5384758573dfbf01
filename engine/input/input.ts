import type { Feature, Game } from "../core/game.ts";
import { Signal } from "../core/signal.ts";

/** The keyboard as the current tick sees it. Keys are named by `KeyboardEvent.code`, as in "KeyW" or "Space". */
export class InputService {
  readonly keyChanged = new Signal<[code: string, isDown: boolean]>();
  readonly #game: Game;
  readonly #state = {
    down: new Set<string>(),
    pressedAt: new Map<string, number>(),
    releasedAt: new Map<string, number>(),
  };

  constructor(game: Game) {
    this.#game = game;
    game.state.track("input", this.#state);
    game.outside.received.on(([kind, code, isDown]) => {
      if (kind === "key") this.#setKey(code as string, isDown as boolean);
    });
  }

  /** Whether it is held. A tap shorter than a tick is held for that tick. */
  down(code: string): boolean {
    return this.#state.down.has(code) || this.pressed(code);
  }

  /** Whether it went down in this tick. */
  pressed(code: string): boolean {
    return this.#state.pressedAt.get(code) === this.#game.tick;
  }

  released(code: string): boolean {
    return this.#state.releasedAt.get(code) === this.#game.tick;
  }

  #setKey(code: string, isDown: boolean): void {
    const { down, pressedAt, releasedAt } = this.#state;
    if (down.has(code) === isDown) return;
    if (isDown) down.add(code);
    else down.delete(code);
    (isDown ? pressedAt : releasedAt).set(code, this.#game.tick);
    this.keyChanged.emit(code, isDown);
  }
}

export const Input: Feature<InputService> = (game) => new InputService(game);
