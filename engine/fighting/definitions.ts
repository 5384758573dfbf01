import type { AssetRef } from "../core/assets.ts";
import type { Game } from "../core/game.ts";
import { toProblem } from "../core/problem.ts";
import { compileFighter, type FighterDefinition } from "./definition.ts";
import { flatten, lineageOf } from "./fighter-file.ts";
import { Looks } from "./look.ts";

/** A game's fighters by asset, as their files are now. One that an edit breaks stays as it last was. */
export class Definitions {
  readonly #game: Game;
  readonly #known = new Map<string | undefined, FighterDefinition>();
  readonly #fresh = new Set<string | undefined>();

  constructor(game: Game) {
    this.#game = game;
    // The editor's catalog outlives its games.
    game.disposed.on(game.resources.catalog.changed.on(() => this.#fresh.clear()));
  }

  /** Starts loading its clips. With no file, a fighter can still walk, jump and be hit. */
  get(ref: AssetRef | null): FighterDefinition {
    const key = ref?.asset;
    if (!this.#fresh.has(key)) {
      this.#fresh.add(key);
      this.#known.set(key, (ref && this.#compile(ref)) ?? this.#known.get(key) ?? compileFighter({}));
    }
    return this.#known.get(key) as FighterDefinition;
  }

  #compile(ref: AssetRef): FighterDefinition | undefined {
    const game = this.#game;
    try {
      const lineage = lineageOf(game.resources.catalog, ref);
      const name = lineage[0].data?.name || lineage[0].path.replace(/^.*\/|\.\w+$/g, "");
      const definition = compileFighter({ ...flatten(lineage.map(({ data = {} }) => data)), name });
      for (const { clip } of definition.moves.values()) if (clip) game.use(Looks).hold(clip);
      return definition;
    } catch (error) {
      game.problems.emit(toProblem(error, ref.path ?? ref.asset));
      return undefined;
    }
  }
}
