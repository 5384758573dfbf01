import { discoverUniforms } from "../../engine/shader/discover.ts";
import type { ProgramObjects } from "../../engine/shader/link.ts";

export interface DiscoveryRequest {
  id: string;
  objects: ProgramObjects;
  texts: Record<string, string>;
}

export interface DiscoveryReply {
  id: string;
  /** Missing for half-typed code. The driver reports that, and the last table stays. */
  found?: ReturnType<typeof discoverUniforms>;
}

addEventListener("message", ({ data: { id, objects, texts } }: MessageEvent<DiscoveryRequest>) => {
  const reply: DiscoveryReply = { id };
  try {
    reply.found = discoverUniforms(objects, (path) => texts[path]);
  } catch {
    // See `found`.
  }
  postMessage(reply);
});
