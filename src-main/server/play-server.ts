import { randomUUID } from "node:crypto";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import type { Manifest } from "../../engine/player/manifest.ts";
import type { Bundle } from "../build/bundle.ts";
import { BUNDLE_NAME } from "../build/evaluate.ts";
import { renderPage } from "../build/page.ts";
import type { Cache } from "../library/cache.ts";
import { requireOwnSite } from "./guards.ts";
import { type Listener, listen } from "./listen.ts";

interface Served {
  key: string;
  manifest: Manifest;
  bundle: Bundle;
  cache: Cache;
}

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
      if (server.served?.key !== key) return context.notFound();
      const { manifest, bundle, cache } = server.served;
      if (name === "index.html")
        return context.html(
          renderPage(
            { ...manifest, settings: { ...manifest.settings, fullScreenButton: false } },
            { src: BUNDLE_NAME },
          ),
        );
      if (name === BUNDLE_NAME) return context.body(bundle.code, 200, { "Content-Type": "text/javascript" });
      if (!manifest.assets.some(({ file }) => file === name)) return context.notFound();
      return context.body(await cache.readPayload(name));
    });
    server.#listener = await listen(getRequestListener(app.fetch), 0);
    return server;
  }

  get origin(): string {
    return `http://localhost:${this.#listener.port}`;
  }

  /** Replaces the previous build, and returns the new one's address. */
  serve(build: Omit<Served, "key">): string {
    this.served = { ...build, key: randomUUID() };
    return `${this.origin}/${this.served.key}/index.html`;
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
