import { type Context, Hono } from "hono";
import { stream } from "hono/streaming";
import { ZodError, z } from "zod";
import { FileError, formatProblem, messageOf, toProblem } from "../../engine/core/problem.ts";
import { ProblemsError } from "../build/problems-error.ts";
import { refuseOversizeFile } from "../library/content.ts";
import { hashAside } from "../project/files.ts";
import { OutsideProjectError } from "../project/project.ts";
import type { ApiFailure } from "./api.ts";
import type { Backend } from "./backend.ts";
import type { Endpoint } from "./endpoint.ts";
import * as dialogs from "./endpoints/dialogs.ts";
import * as projects from "./endpoints/projects.ts";

type Endpoints = Record<string, Endpoint<unknown>>;

const START_ENDPOINTS = { ...dialogs, ...projects };

/** Those that the start screen does not call bring in the engine and the bundler, so they load on first use. */
async function findEndpoint(name: string): Promise<Endpoint<unknown> | undefined> {
  const known = Object.hasOwn(START_ENDPOINTS, name) ? START_ENDPOINTS : (await import("./api.ts")).endpoints;
  return Object.hasOwn(known, name) ? (known as Endpoints)[name] : undefined;
}

function answerFailure(error: Error, context: Context): Response {
  let failure: ApiFailure = { message: error instanceof ZodError ? z.prettifyError(error) : messageOf(error) };
  if (error instanceof ProblemsError) failure = { message: error.message, problems: error.problems };
  if (error instanceof FileError)
    failure = { message: formatProblem(toProblem(error, "")), problems: [toProblem(error, "")] };
  return context.json(failure, error instanceof OutsideProjectError ? 403 : 400);
}

/** Everything about the user's files. The server puts it all behind the token. */
export function apiRoutes(backend: Backend): Hono {
  const routes = new Hono().onError(answerFailure);

  // One line of JSON an event. The page reads it with fetch, because EventSource cannot send the token.
  routes.get("/events", (context) =>
    stream(context, async (output) => {
      const stop = backend.events.on((event) => void output.writeln(JSON.stringify(event)));
      const closed = new Promise<void>((done) => output.onAbort(done));
      await output.writeln("");
      await closed;
      stop();
      if (backend.events.size === 0) backend.pageRequests.abandon();
    }),
  );

  routes.get("/files/:name", async (context) =>
    context.body(await backend.open.library.cache.readPayload(context.req.param("name"))),
  );

  // Documents travel as bytes, since a large scene is slow to wrap in JSON. The `Hash` header names the version.
  routes.get("/document", async (context) => {
    const { path = "" } = context.req.query();
    const bytes = await backend.open.project.read(path);
    if (!bytes) throw new FileError(path, "This file does not exist.");
    return context.body(bytes as Uint8Array<ArrayBuffer>, 200, {
      Hash: await hashAside(bytes),
      "Cache-Control": "no-store",
    });
  });

  routes.put("/document", async (context) => {
    const { path = "", replaces = null } = context.req.query();
    const { project, overlay } = backend.open;
    const hash = await project.write(path, new Uint8Array(await context.req.arrayBuffer()), replaces);
    await overlay.clearSaved(path);
    return context.body(null, 204, { Hash: hash });
  });

  routes.put("/upload", async (context) => {
    const { path = "", replaces = null } = context.req.query();
    refuseOversizeFile(path, Number(context.req.header("Content-Length")));
    await backend.open.project.write(path, new Uint8Array(await context.req.arrayBuffer()), replaces);
    return context.json({});
  });

  routes.post("/:name", async (context) => {
    const endpoint = await findEndpoint(context.req.param("name"));
    return endpoint
      ? context.json({ result: await endpoint.call(await context.req.json(), backend) })
      : context.notFound();
  });
  return routes;
}
