import type { Embedding } from "./manifest.ts";
import type { Player } from "./player.ts";

/**
 * Plays an exported game in a canvas of your own page. `url` is the page of a `web` or `html` export. It runs that
 * build's code with your page's rights. Resolves once the first frame is drawn.
 */
export async function loadGame(url: string | URL, canvas: HTMLCanvasElement): Promise<Player> {
  const response = await fetch(url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const code = page.querySelector("script:not([type])");
  if (!code || !page.querySelector('meta[name="generator"][content="Diorama"]')) {
    throw new Error(`${url} is not the page of an exported game.`);
  }
  return new Promise((resolve, reject) => {
    const diorama: Embedding = { page, address: response.url, canvas, resolve, reject };
    const script = Object.assign(document.createElement("script"), { diorama });
    const src = code.getAttribute("src");
    if (src) script.src = new URL(src, response.url).href;
    else script.text = code.textContent ?? "";
    script.onerror = () => reject(new Error(`The code of ${url} could not be loaded.`));
    document.head.append(script);
  });
}
