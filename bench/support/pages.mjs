// Opens Diorama's exports and the peers' pages alike, and times their frames.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { PNG } from "pngjs";
import { root } from "../../scripts/shell.mjs";
import { diorama, tempFolder } from "../../test-support/projects.mjs";
import { serveFolder } from "../../test-support/sites.mjs";
import { median } from "./statistics.mjs";

export const VIEWPORT = { width: 320, height: 180 };
const WARM_UP_FRAMES = 15;
const TIMED_FRAMES = 20;
const LOADS = 7;
/** A new window keeps both cores busy for a while, whatever it goes on to show. */
export const SETTLE_MS = 1000;

/** Exports a project for the web, and returns the folder. */
export function exportSite(project) {
  const folder = tempFolder();
  const { status, stderr } = diorama("export", project, "--target", "web", "--out", folder);
  if (status !== 0) throw new Error(stderr);
  return folder;
}

/** Bundles a file of peers/ into a page with a canvas. Once it has drawn, it must set `window.bench = { frame }`. */
export async function peerSite(file) {
  const folder = tempFolder();
  const entryPoints = { main: join(root, "bench", "peers", file) };
  await build({
    entryPoints,
    outdir: folder,
    bundle: true,
    minify: true,
    format: "esm",
    external: ["node:*"],
    logLevel: "error",
  });
  const canvas = `<canvas width="${VIEWPORT.width}" height="${VIEWPORT.height}"></canvas>`;
  writeFileSync(
    join(folder, "index.html"),
    `<body style="margin:0">${canvas}<script type="module" src="main.js"></script>`,
  );
  return folder;
}

/** Opens a site with its own frame loop stopped, and passes the page to `use`. */
export async function withSite(browser, folder, query, use) {
  const server = await serveFolder(folder, async (context, next) => {
    await next();
    // An isolated page gets a finer clock.
    context.header("Cross-Origin-Opener-Policy", "same-origin");
    context.header("Cross-Origin-Embedder-Policy", "require-corp");
  });
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.on("pageerror", (error) => console.error(error));
  try {
    await page.addInitScript(() => {
      window.requestAnimationFrame = () => 0;
      // Both globals are set when the first frame has been submitted.
      for (const name of ["diorama", "bench"]) {
        const set = (value) => {
          const gl = document.querySelector("canvas").getContext("webgl2");
          gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
          window.firstFrameMs = performance.now();
          const code = performance.getEntriesByType("resource").find(({ name }) => name.endsWith(".js"));
          window.setUpMs = firstFrameMs - code.responseEnd;
          Object.defineProperty(window, name, { value });
        };
        Object.defineProperty(window, name, { configurable: true, set });
      }
    });
    await page.waitForTimeout(SETTLE_MS);
    await page.goto(`${server.origin}/index.html?${query}`);
    await page.waitForFunction(() => window.firstFrameMs, null, { polling: 50, timeout: 120_000 });
    return await use(page);
  } finally {
    await page.close();
    server.close();
  }
}

/**
 * Median milliseconds of one tick and one draw: `main` on the main thread, `whole` with the wait for the GPU. Also the
 * times to the first frame from navigation and from the arrival of the code, the heap with its array buffers in MB, the last frame's picture,
 * and the page's `counts` global.
 */
export function timeFrames(browser, folder, query = "") {
  return withSite(browser, folder, query, async (page) => {
    const { frames, picture, firstFrameMs, setUpMs, counts } = await page.evaluate(async (count) => {
      const canvas = document.querySelector("canvas");
      const gl = canvas.getContext("webgl2");
      const frame = window.bench?.frame ?? (() => window.diorama.advance(1 / 60));
      const frames = [];
      for (let i = 0; i < count; i++) {
        await new Promise((resolve) => setTimeout(resolve));
        const start = performance.now();
        frame();
        const main = performance.now() - start;
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        frames.push({ main, whole: performance.now() - start });
      }
      return {
        frames,
        picture: canvas.toDataURL(),
        firstFrameMs: window.firstFrameMs,
        setUpMs: window.setUpMs,
        counts: window.counts,
      };
    }, WARM_UP_FRAMES + TIMED_FRAMES);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    const timed = frames.slice(WARM_UP_FRAMES);
    return {
      main: median(timed.map(({ main }) => main)),
      whole: median(timed.map(({ whole }) => whole)),
      firstFrameMs,
      setUpMs,
      counts,
      heapMb: (usedSize + backingStorageSize) / 1e6,
      picture: PNG.sync.read(Buffer.from(picture.split(",")[1], "base64")).data,
    };
  });
}

/** The medians of several loads, since one takes too little time to be steady. */
export async function timeLoading(browser, folder, query = "") {
  const loads = [];
  for (let round = 0; round < LOADS; round++) {
    loads.push(await withSite(browser, folder, query, (page) => page.evaluate(() => [firstFrameMs, setUpMs])));
  }
  return { firstFrameMs: median(loads.map(([first]) => first)), setUpMs: median(loads.map(([, setUp]) => setUp)) };
}

/** Throws unless two pictures on black cover much the same pixels. Shading differs between engines. */
export function expectSameCoverage(ours, theirs, name) {
  let both = 0;
  let either = 0;
  for (let at = 0; at < ours.length; at += 4) {
    const [a, b] = [ours, theirs].map((data) => data[at] + data[at + 1] + data[at + 2] > 12);
    if (a && b) both++;
    if (a || b) either++;
  }
  if (!(both / either > 0.85)) throw new Error(`${name} and Diorama share only ${both} of ${either} drawn pixels.`);
}

/** One result from `timeFrames` of Diorama and of each peer. */
export function compare(work, unit, measure, ours, peers, ratio) {
  const values = Object.entries(peers).map(([name, timing]) => [name, timing[measure]]);
  return { work, unit, diorama: ours[measure], peers: Object.fromEntries(values), ratio };
}
