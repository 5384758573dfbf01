import type { AssetKind } from "../../engine/core/assets.ts";
import { importerFor } from "./importers/index.ts";

const MEDIA: readonly AssetKind[] = ["model", "image", "sound", "font", "other"];
const TEXT: readonly AssetKind[] = ["script", "shader", "data"];

/** Made by other programs, and possibly large. */
export function isMedia(path: string): boolean {
  return MEDIA.includes(importerFor(path).kind);
}

/** In one of Diorama's own JSON formats, and so able to hold references. */
export function isDocument(path: string): boolean {
  return !isMedia(path) && !TEXT.includes(importerFor(path).kind);
}
