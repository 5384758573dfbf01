import type { AssetKind } from "../../engine/core/assets.ts";
import { importerFor } from "./importers/index.ts";

const NATURES: Record<AssetKind, "document" | "text" | "media"> = {
  scene: "document",
  prefab: "document",
  material: "document",
  program: "document",
  clip: "document",
  fighter: "document",
  replay: "document",
  script: "text",
  shader: "text",
  sheet: "text",
  data: "text",
  model: "media",
  mesh: "media",
  image: "media",
  sound: "media",
  font: "media",
  other: "media",
};

/** Made by other programs, and possibly large. */
export function isMedia(path: string): boolean {
  return NATURES[importerFor(path).kind] === "media";
}

/** In one of Diorama's own JSON formats, and so able to hold references. */
export function isDocument(path: string): boolean {
  return NATURES[importerFor(path).kind] === "document";
}
