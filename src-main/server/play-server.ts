import { randomUUID } from "node:crypto";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { BUNDLE_NAME } from "../build/evaluate.ts";
import { renderPage } from "../build/page.ts";
import type { PlayBuild } from "../build/play-build.ts";
import { requireOwnSite } from "./guards.ts";
import { type Listener, listen } from "./listen.ts";

interface Served {
  key: string;
  build: PlayBuild;
}

/** The engine's page is told its game later, so that it can load ahead. */
const NO_GAME = { settings: { title: " ", fullScreenButton: false }, scene: { asset: "" }, assets: [] };

const SCRIPT = { "Content-Type": "text/javascript" };
/** For what changes its name when it changes. */
const LASTING = { "Cache-Control": "private, max-age=86400, immutable" };

/**
 * Gives the game's frame its build and nothing else. It is `localhost` while the editor is `127.0.0.1`, so the browser
 * treats it as another site, with a process of its own.
 */
export class PlayServer {
  served: Served | undefined;
  #exported: { key: string; site: ReadonlyMap<string, Uint8Array> } | undefined;
  #listener!: Listener;

  static async start(): Promise<PlayServer> {
    const server = new PlayServer();
    const app = new Hono().use(requireOwnSite(() => new URL(server.origin).host));
    app.get("/:key/:name", async (context) => {
      const { key, name } = context.req.param();
      const exported = server.#exported?.key === key && server.#exported.site.get(name);
      if (exported)
        return new Response(exported as Uint8Array<ArrayBuffer>, {
          headers: { "Content-Type": getMimeType(name) ?? "application/octet-stream" },
        });
      const build = server.served?.build;
      if (build?.engine.key === key) {
        if (name === "index.html") return context.html(renderPage(NO_GAME, { src: "engine.js" }));
        return context.body(build.engine.code, 200, { ...SCRIPT, ...LASTING });
      }
      if (!build || server.served?.key !== key) return context.notFound();
      if (name === "manifest.json") return context.json(build.manifest);
      const bundle = name === BUNDLE_NAME && build.bundles.get(Number(context.req.query("v") ?? 0));
      if (bundle) return context.body(bundle.code, 200, { ...SCRIPT });
      if (!build.files.has(name)) return context.notFound();
      return context.body(await build.library.cache.readPayload(name), 200, { ...LASTING });
    });
    server.#listener = await listen(getRequestListener(app.fetch), 0);
    return server;
  }

  get origin(): string {
    return `http://localhost:${this.#listener.port}`;
  }

  /** Replaces the previous build, and returns the addresses of the new one's folder and of the page that plays it. */
  serve(build: PlayBuild): { folder: string; page: string } {
    this.served = { build, key: randomUUID() };
    return { folder: `${this.origin}/${this.served.key}/`, page: `${this.origin}/${build.engine.key}/index.html` };
  }

  /** Lets the user try an export in a browser tab. Returns its address. */
  serveExport(site: ReadonlyMap<string, Uint8Array>): string {
    this.#exported = { key: randomUUID(), site };
    return `${this.origin}/${this.#exported.key}/index.html`;
  }

  close(): Promise<void> {
    return this.#listener.close();
  }
}
