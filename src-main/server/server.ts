import { randomBytes } from "node:crypto";
import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { EDITOR_FOLDER } from "../project/installation.ts";
import { Backend } from "./backend.ts";
import { requireOwnSite, requireToken } from "./guards.ts";
import type { Host } from "./host.ts";
import { listen } from "./listen.ts";
import { PlayServer } from "./play-server.ts";
import { apiRoutes } from "./routes.ts";

export interface EditorOptions {
  /** The project to open. Without one the editor shows its start screen. */
  folder?: string;
  port?: number;
  host?: Host;
  /** Serves the page in place of the built one, for hot reload. */
  servePage?: RequestListener;
}

export interface EditorServer {
  /** With the token, in the part that browsers never send on. */
  address: string;
  backend: Backend;
  close(): Promise<void>;
}

export async function startEditor({ folder, port = 0, host, servePage }: EditorOptions = {}): Promise<EditorServer> {
  const token = randomBytes(24).toString("hex");
  const playServer = await PlayServer.start();
  const backend = new Backend(playServer, host);
  const closeBackend = async (): Promise<void> => {
    await backend.closeProject();
    await playServer.close();
  };
  let ownHost = "";

  const app = new Hono();
  app.use(requireOwnSite(() => ownHost));
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
        // Monaco and the docking library set styles inline.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", "blob:", "data:"],
        mediaSrc: ["blob:"],
        frameSrc: [playServer.origin],
        frameAncestors: ["'none'"],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'none'"],
      },
    }),
  );
  app.use("/api/*", requireToken(token));
  app.route("/api", apiRoutes(backend));
  app.use(serveStatic({ root: EDITOR_FOLDER }));
  const serveApp = getRequestListener(app.fetch);

  try {
    if (folder) await backend.openProject(folder);
    const listener = await listen(
      (request, response) => (servePage && !request.url?.startsWith("/api/") ? servePage : serveApp)(request, response),
      port,
    );
    ownHost = `127.0.0.1:${listener.port}`;
    // An editor whose data folder cannot be written still works. Commands then go to the files, which it follows.
    await backend.listAt({ port: listener.port, token }).catch(console.error);
    return { address: `http://${ownHost}/#token=${token}`, backend, close: () => listener.close().then(closeBackend) };
  } catch (error) {
    await closeBackend();
    throw error;
  }
}
