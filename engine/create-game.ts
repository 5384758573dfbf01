import { type Feature, Game, type GameOptions } from "./core/game.ts";
import { type ScriptClass, Scripts } from "./script/scripts.ts";

export interface CreateGameOptions extends GameOptions {
  /** The classes of the scripts that scenes name, by asset id. Without it their scripts are left out. */
  scripts?: Readonly<Record<string, ScriptClass>>;
  /** Installed at once. A build lists those that the project's settings ask for. */
  features?: readonly Feature<unknown>[];
}

export function createGame({ scripts, features = [], ...options }: CreateGameOptions = {}): Game {
  const game = new Game(options);
  if (scripts) game.use(Scripts).classes = new Map(Object.entries(scripts));
  for (const feature of features) game.use(feature);
  return game;
}
