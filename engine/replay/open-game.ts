import { Catalog } from "../core/assets.ts";
import type { Game } from "../core/game.ts";
import type { ReadFile } from "../core/resources.ts";
import { createGame } from "../create-game.ts";
import type { GameCode, Manifest } from "../player/manifest.ts";
import { EDIT, Edits, type LiveEdit } from "./edits.ts";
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
  // Before the scene, so that an edit comes before a change of scene, as it did when it was made.
  const edits = game.use(Edits);
  for (const { tick, event } of events) if (event[0] === EDIT) edits.add(tick, event[1] as LiveEdit);
  const inputs = events.filter(({ event }) => event[0] !== EDIT);
  game.outside.play(inputs, ticks);
  return game;
}
