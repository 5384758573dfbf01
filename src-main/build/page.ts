import { html, raw } from "hono/html";
import { runningValues } from "../../engine/core/values.ts";
import { type Manifest, PAGE } from "../../engine/player/manifest.ts";
import { projectFields } from "../../engine/settings.ts";

/** Marks a page as ours, so that an export knows what it may replace. */
export const GENERATOR = '<meta name="generator" content="Diorama">';

/** The loading screen waits a moment, so that a game which is quick to start shows no flash of it. */
const STYLE = `html,body{margin:0;height:100%;overflow:hidden;background:#000}
canvas{display:block;width:100%;height:100%;touch-action:none;outline:0}
#${PAGE.message}{position:fixed;inset:0;display:grid;place-content:center;justify-items:center;gap:1em;padding:2em;text-align:center;background:#111318;color:#aab1bf;font:15px/1.5 system-ui,sans-serif;animation:wait .4s step-end}
@keyframes wait{from,to{content-visibility:hidden;background:none}}
progress{width:220px;height:6px;appearance:none;border:0;border-radius:3px;overflow:hidden;background:#262931}
progress::-webkit-progress-bar{background:none}
progress::-webkit-progress-value{background:#7c9cff}
progress::-moz-progress-bar{background:#7c9cff}
#${PAGE.fullScreen}{position:fixed;right:8px;bottom:8px;width:36px;height:36px;padding:8px;border:0;border-radius:8px;background:#0007;cursor:pointer;opacity:0;transition:opacity .2s}
body:hover #${PAGE.fullScreen},#${PAGE.fullScreen}:focus-visible{opacity:.7}
@media(hover:none){#${PAGE.fullScreen}{opacity:.5}}
:fullscreen #${PAGE.fullScreen}{display:none}`;

const FULL_SCREEN_BUTTON = `<button id="${PAGE.fullScreen}" aria-label="Full screen" title="Full screen" hidden><svg viewBox="0 0 20 20" fill="none" stroke="#fff" stroke-width="2"><path d="M2 7V2h5M13 2h5v5M18 13v5h-5M7 18H2v-5"/></svg></button>`;

export type PageCode = { src: string } | { code: string; files: ReadonlyMap<string, Uint8Array> };

function scriptsOf(code: PageCode): string {
  if ("src" in code) return `<script src="${code.src}"></script>`;
  const files = [...code.files].map(
    ([name, bytes]) =>
      `<script type="text/plain" id="${PAGE.filePrefix}${name}">${Buffer.from(bytes).toString("base64")}</script>\n`,
  );
  // esbuild escapes "</script" itself, but after "<!--" a browser may not see the real end tag.
  return `${files.join("")}<script>${code.code.replaceAll("<!--", "\\x3C!--")}</script>`;
}

/** The game's page, with its code beside it or inside it. */
export function renderPage(manifest: Manifest, code: PageCode, favicon?: Uint8Array): string {
  const icon = favicon ? `data:image/png;base64,${Buffer.from(favicon).toString("base64")}` : "data:,";
  const { title, fullScreenButton } = runningValues(projectFields, manifest.settings);
  // The largest file by far in a large game, which can then arrive along with the code.
  const firstScene = manifest.assets.find(({ id }) => id === manifest.scene.asset)?.file;
  return html`<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
${raw(GENERATOR)}
<title>${title}</title>
<link rel="icon" href="${icon}">
<style>${raw(STYLE)}</style>
${"src" in code && firstScene ? html`<link rel="preload" as="fetch" crossorigin href="${firstScene}">` : ""}
</head>
<body>
<canvas></canvas>
<div id="${PAGE.message}" role="status">${title}<progress value="0" aria-label="Loading"></progress></div>
${raw(fullScreenButton ? FULL_SCREEN_BUTTON : "")}
<script type="application/json" id="${PAGE.manifest}">${raw(JSON.stringify(manifest).replaceAll("<", "\\u003c"))}</script>
${raw(scriptsOf(code))}
</body>
</html>
`.toString();
}
