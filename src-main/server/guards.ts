import { timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { hashOf } from "../project/files.ts";

/** Refuses other sites, and other names that someone has pointed at this machine (DNS rebinding). */
export function requireOwnSite(host: () => string): MiddlewareHandler {
  return async (context, next) => {
    const origin = context.req.header("Origin");
    if (context.req.header("Host") !== host() || (origin !== undefined && origin !== `http://${host()}`)) {
      return context.json({ message: "Requests from other sites are refused." }, 403);
    }
    await next();
  };
}

/** The token travels in a header, not a cookie: a cookie would also go to every other port of this machine. */
export function requireToken(token: string): MiddlewareHandler {
  const expected = Buffer.from(hashOf(`Bearer ${token}`));
  return async (context, next) => {
    if (!timingSafeEqual(Buffer.from(hashOf(context.req.header("Authorization") ?? "")), expected)) {
      return context.json({ message: "Open the editor with the whole address that Diorama printed." }, 401);
    }
    await next();
  };
}
