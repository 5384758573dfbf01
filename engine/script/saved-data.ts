import type { Feature, Game } from "../core/game.ts";
import { isPlain, type Plain } from "../core/values.ts";
import { Page } from "../player/page.ts";
import { type Caller, gameOf } from "./owner.ts";

/** Values that outlast the game. What was stored at its start is recorded input, and what it saves since is state. */
export class SavedDataService {
  readonly #game: Game;
  readonly #changes = new Map<string, string | undefined>();
  #stored: Plain = {};
  #isUnwritten = false;
  #hasWarned = false;

  constructor(game: Game) {
    this.#game = game;
    game.state.track("saved data", this.#changes);
    game.use(Page).whenOpen(({ signal }) => {
      const key = `diorama:${game.settings.saveName || game.settings.title}`;
      const read = (): Plain => this.#attempt(() => JSON.parse(localStorage.getItem(key) ?? "{}"));
      this.#stored = read();
      const run = (): void => {
        // A replay brings its own saved data, which must not replace the player's.
        if (!this.#isUnwritten || this.#atStart !== this.#stored) return;
        this.#isUnwritten = false;
        const changes = [...this.#changes].map(([name, text]) => [name, text && JSON.parse(text)]);
        // Read again, so that what another tab has saved under other names stays.
        const text = JSON.stringify({ ...read(), ...Object.fromEntries(changes) });
        this.#attempt(() => localStorage.setItem(key, text));
      };
      signal.addEventListener("abort", game.tasks.add({ name: "Save", phase: "Render", run }));
    });
  }

  get #atStart(): Plain {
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

  /** Storage throws where it is blocked or full. The game goes on with what it holds in memory. */
  #attempt(use: () => unknown): Plain {
    try {
      const result = use();
      if (isPlain(result)) return result;
    } catch (error) {
      if (!this.#hasWarned) {
        this.#game.problems.emit({ severity: "warning", path: "", message: `Saved data will not last: ${error}` });
      }
      this.#hasWarned = true;
    }
    return {};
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
