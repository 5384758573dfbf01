// The entry point of every exported page, and of Play.

import { Catalog } from "../core/assets.ts";
import { formatProblem, toProblem } from "../core/problem.ts";
import { createGame } from "../create-game.ts";
import { loadScene, sceneLoader } from "../scene/load.ts";
import { type GameCode, type Manifest, PAGE } from "./manifest.ts";
import { Player } from "./player.ts";

/** A one-file build has its files in the page, as base64. */
async function readFile(file: string): Promise<ArrayBuffer> {
  const embedded = document.getElementById(PAGE.filePrefix + file)?.textContent;
  if (embedded === undefined && location.protocol === "file:") {
    throw new Error("A browser cannot load this build's files from disk. Put it on a web server, or export one file.");
  }
  const response = await fetch(embedded === undefined ? file : `data:;base64,${embedded}`);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${file}.`);
  return response.arrayBuffer();
}

function logProblems({ game }: Player): void {
  game.problems.on((problem) => console[problem.severity === "error" ? "error" : "warn"](formatProblem(problem)));
}

/**
 * `?seed=N` in the address fixes the random seed, and `?paused` starts at tick 0. The page's `diorama` global is the
 * `Player`, once it has drawn. `connect` gets it before the scene loads.
 */
export async function boot(code: GameCode, connect: (player: Player) => void = logProblems): Promise<void> {
  const message = document.getElementById(PAGE.message) as HTMLElement;
  try {
    const manifest: Manifest = JSON.parse(document.getElementById(PAGE.manifest)?.textContent as string);
    const query = new URLSearchParams(location.search);
    const seed = Number(query.get("seed") ?? Math.floor(Math.random() * 2 ** 31));
    const game = createGame({
      ...code,
      catalog: new Catalog(manifest.assets),
      settings: manifest.settings,
      readFile,
      seed,
    });
    // Asked for first, so that it arrives while the graphics start.
    const scene = game.resources.acquire(manifest.scene, sceneLoader);
    const player = new Player(game, document.querySelector("canvas") as HTMLCanvasElement);
    player.paused = query.has("paused");
    connect(player);
    await loadScene(game, manifest.scene);
    scene.release();
    await player.start();
    message.remove();
    Object.assign(window, { diorama: player });
  } catch (error) {
    message.textContent = toProblem(error, "").message;
    console.error(error);
  }
}
