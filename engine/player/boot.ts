// The entry point of every exported page.

import { Catalog } from "../core/assets.ts";
import { formatProblem, toProblem } from "../core/problem.ts";
import { createGame } from "../create-game.ts";
import { loadScene, sceneLoader } from "../scene/load.ts";
import { openFiles } from "./files.ts";
import { type Embedding, type GameCode, type Manifest, PAGE } from "./manifest.ts";
import { Player } from "./player.ts";

function logProblems({ game }: Player): void {
  game.problems.on((problem) => console[problem.severity === "error" ? "error" : "warn"](formatProblem(problem)));
}

function ownPage(): Embedding {
  const message = document.getElementById(PAGE.message) as HTMLElement;
  const fullScreen = document.getElementById(PAGE.fullScreen);
  return {
    page: document,
    address: location.href,
    canvas: document.querySelector("canvas") as HTMLCanvasElement,
    resolve(player) {
      message.remove();
      if (fullScreen && document.fullscreenEnabled) {
        fullScreen.hidden = false;
        fullScreen.onclick = () => {
          // Otherwise the game's own Space and Enter would press it again.
          fullScreen.blur();
          void document.documentElement.requestFullscreen();
        };
      }
      Object.assign(window, { diorama: player });
    },
    reject(error) {
      message.textContent = toProblem(error, "").message;
      console.error(error);
    },
  };
}

/**
 * `?seed=N` in the address fixes the random seed, and `?paused` starts at tick 0. The page's `diorama` global is the
 * `Player`, once it has drawn.
 */
export async function boot(code: GameCode): Promise<void> {
  const given = (document.currentScript as { diorama?: Embedding } | null)?.diorama;
  const { page, address, canvas, resolve, reject } = given ?? ownPage();
  // With developer tools open, a request made while the bundle is still running has all of it parsed a second time.
  await Promise.resolve();
  try {
    const manifest: Manifest = JSON.parse(page.getElementById(PAGE.manifest)?.textContent as string);
    const query = new URL(address).searchParams;
    const bar = page.querySelector("progress") as HTMLProgressElement;
    const game = createGame({
      ...code,
      catalog: new Catalog(manifest.assets),
      settings: manifest.settings,
      readFile: openFiles(page, address, manifest, (share) => bar.setAttribute("value", `${share}`)),
      seed: Number(query.get("seed") ?? Math.floor(Math.random() * 2 ** 31)),
    });
    // Asked for first, so that it arrives while the graphics start.
    const scene = game.resources.acquire(manifest.scene, sceneLoader);
    const player = new Player(game, canvas);
    player.paused = query.has("paused");
    logProblems(player);
    await loadScene(game, manifest.scene);
    scene.release();
    await player.start();
    resolve(player);
  } catch (error) {
    reject(error);
  }
}
