import type { Feature, Game } from "../core/game.ts";
import { isPlain, type Plain } from "../core/values.ts";
import { Page } from "../player/page.ts";
import { type Caller, gameOf } from "./owner.ts";

/** Where one game's saved data is kept, as JSON text. Either call may throw. */
export interface SaveStorage {
  read(): string | null;
  write(text: string): void;
}

/** Values that outlast the game. What was stored at its start is recorded input, and what it saves since is state. */
export class SavedDataService {
  /** None with no screen, and `localStorage` in a page. A host may put its own here before the first read. */
  storage: SaveStorage | undefined;
  readonly #game: Game;
  readonly #changes = new Map<string, string | undefined>();
  #stored: Plain | undefined;
  #isUnwritten = false;
  #hasWarned = false;

  constructor(game: Game) {
    this.#game = game;
    game.state.track("saved data", this.#changes);
    game.tasks.add({ name: "Save", phase: "Render", run: () => this.#flush() });
    game.use(Page).whenOpen(() => {
      const key = `diorama:${game.settings.saveName || game.settings.title}`;
      this.storage ??= { read: () => localStorage.getItem(key), write: (text) => localStorage.setItem(key, text) };
    });
  }

  get #atStart(): Plain {
    this.#stored ??= this.#readStorage();
    const data = this.#game.outside.constant("saved", this.#stored);
    return isPlain(data) ? data : {};
  }

  read(name: string): unknown {
    const atStart = this.#atStart;
    if (!this.#changes.has(name)) return Object.hasOwn(atStart, name) ? structuredClone(atStart[name]) : undefined;
    const text = this.#changes.get(name);
    return text && JSON.parse(text);
  }

  write(name: string, value: unknown): void {
    this.#changes.set(name, JSON.stringify(value));
    this.#isUnwritten = true;
  }

  #readStorage(): Plain {
    const data = this.#attempt(() => JSON.parse(this.storage?.read() || "{}"));
    return isPlain(data) ? data : {};
  }

  #flush(): void {
    // A replay brings its own saved data, which must not replace the player's.
    if (!this.#isUnwritten || this.#atStart !== this.#stored) return;
    this.#isUnwritten = false;
    const changes = Object.fromEntries([...this.#changes.keys()].map((name) => [name, this.read(name)]));
    // Read again, so that what another tab has saved under other names stays.
    this.#attempt(() => this.storage?.write(JSON.stringify({ ...this.#readStorage(), ...changes })));
  }

  /** Storage throws where it is blocked or full. The game goes on with what it holds in memory. */
  #attempt(use: () => unknown): unknown {
    try {
      return use();
    } catch (error) {
      const message = `Saved data cannot be read or kept: ${error}`;
      if (!this.#hasWarned) this.#game.problems.emit({ severity: "warning", path: "", message });
      this.#hasWarned = true;
      return undefined;
    }
  }
}

export const SavedData: Feature<SavedDataService> = (game) => new SavedDataService(game);

/** Keeps a JSON value for later runs. `undefined` removes it. */
export function save(caller: Caller, name: string, value: unknown): void {
  gameOf(caller).use(SavedData).write(name, value);
}

/** A copy of what was saved, or `fallback` if there is none or it is of another type. */
export function saved<Value>(caller: Caller, name: string, fallback: Value): Value {
  const value = gameOf(caller).use(SavedData).read(name);
  const fits =
    fallback == null || (typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback));
  return fits ? ((value as Value) ?? fallback) : fallback;
}
