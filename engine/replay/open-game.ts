import { Catalog } from "../core/assets.ts";
import type { Game } from "../core/game.ts";
import type { ReadFile } from "../core/resources.ts";
import { createGame } from "../create-game.ts";
import type { GameCode, Manifest } from "../player/manifest.ts";
import type { Replay } from "./replay.ts";

/** All that a host needs to run a build. */
export interface Build {
  code: GameCode;
  manifest: Manifest;
  readFile: ReadFile;
}

/** A game that will take its first ticks' input from `replay`. Its scene is still to be loaded. */
export function openGame({ code, manifest, readFile }: Build, { seed, events, ticks }: Replay): Game {
  const { assets, settings } = manifest;
  const game = createGame({ ...code, catalog: new Catalog(assets), settings, readFile, seed });
  game.outside.play(events, ticks);
  return game;
}
