import type { ReadFile } from "../core/resources.ts";
import { type Manifest, PAGE } from "./manifest.ts";

/**
 * Reads a build's files, which lie beside its page or inside it as base64. Those of the first scene are all asked for
 * at once, and `onProgress` hears what share of them has come.
 */
export function openFiles(
  page: Document,
  address: string,
  { preload = {} }: Manifest,
  onProgress: (share: number) => void,
): ReadFile {
  const total = Object.values(preload).reduce((sum, bytes) => sum + bytes, 0);
  let arrived = 0;
  const read = async (file: string, isCounted?: boolean): Promise<ArrayBuffer> => {
    const embedded = page.getElementById(PAGE.filePrefix + file)?.textContent;
    if (embedded === undefined && address.startsWith("file:")) {
      throw new Error(
        "A browser cannot load this build's files from disk. Put it on a web server, or export one file.",
      );
    }
    const response = await fetch(embedded === undefined ? new URL(file, address) : `data:;base64,${embedded}`);
    if (!response.ok) throw new Error(`The server answered ${response.status} for ${file}.`);
    if (!isCounted) return response.arrayBuffer();
    const counter = new TransformStream<Uint8Array>({
      transform(chunk, output) {
        arrived += chunk.length;
        onProgress(arrived / total);
        output.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  };
  // One that fails is read again when it is needed, and reported then.
  const early = new Map(Object.keys(preload).map((file) => [file, read(file, true).catch(() => undefined)]));
  return async (file) => {
    const waiting = early.get(file);
    early.delete(file);
    return (await waiting) ?? read(file);
  };
}
