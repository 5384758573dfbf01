// What the editor's Resources view shows of a game. Exports leave this out.

import type { Texture } from "three";
import type { Resource, Resources } from "../core/resources.ts";

export interface ResourceRow {
  path: string;
  kind: string;
  status: string;
  count: number;
  bytes: number;
}

/** Pictures and sounds take much more memory than their files. */
function bytesOf({ value, bytes }: Resource): number {
  const { image, generateMipmaps } = (value ?? {}) as Partial<
    Texture<{ width: number; height: number; data?: Uint8Array }>
  >;
  if (image?.width) {
    return Math.round((image.data?.byteLength ?? image.width * image.height * 4) * (generateMipmaps ? 4 / 3 : 1));
  }
  if (value instanceof ArrayBuffer) return value.byteLength;
  const { length = 0, numberOfChannels } = (value ?? {}) as Partial<AudioBuffer>;
  return numberOfChannels ? length * numberOfChannels * Float32Array.BYTES_PER_ELEMENT : bytes;
}

/** The largest first. */
export function resourceRows(resources: Resources): ResourceRow[] {
  const rows = resources.all.map((resource) => {
    const { entry, ref, loader, status, count } = resource;
    const path = entry?.path ?? ref.path ?? ref.asset;
    return { path, kind: entry?.kind ?? loader.kinds[0], status, count, bytes: bytesOf(resource) };
  });
  return rows.sort((a, b) => b.bytes - a.bytes || a.path.localeCompare(b.path));
}
