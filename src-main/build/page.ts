import { html, raw } from "hono/html";
import { runningValues } from "../../engine/core/values.ts";
import { type Manifest, PAGE } from "../../engine/player/manifest.ts";
import { projectFields } from "../../engine/settings.ts";

/** Marks a page as ours, so that an export knows what it may replace. */
export const GENERATOR = '<meta name="generator" content="Diorama">';

const STYLE = `html,body{margin:0;height:100%;overflow:hidden;background:#000}
canvas{display:block;width:100%;height:100%;touch-action:none;outline:0}
#${PAGE.message}{position:fixed;inset:0;display:grid;place-items:center;padding:2em;text-align:center;background:#111318;color:#aab1bf;font:15px/1.5 system-ui,sans-serif}`;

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
export function renderPage(manifest: Manifest, code: PageCode): string {
  const { title } = runningValues(projectFields, manifest.settings);
  return html`<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
${raw(GENERATOR)}
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
</head>
<body>
<canvas></canvas>
<div id="${PAGE.message}" role="status">Loading…</div>
<script type="application/json" id="${PAGE.manifest}">${raw(JSON.stringify(manifest).replaceAll("<", "\\u003c"))}</script>
${raw(scriptsOf(code))}
</body>
</html>
`.toString();
}
