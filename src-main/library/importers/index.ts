import { extname } from "node:path";
import type { Importer } from "../importer.ts";
import { clipImporter } from "./clip.ts";
import { jsonImporter, textImporter } from "./data.ts";
import { materialImporter, prefabImporter, sceneImporter } from "./documents.ts";
import { fighterImporter } from "./fighter.ts";
import { fontImporter } from "./font.ts";
import { imageImporter } from "./image.ts";
import { modelImporters } from "./models/index.ts";
import { programImporter, shaderImporter } from "./program.ts";
import { replayImporter } from "./replay.ts";
import { scriptImporter } from "./script.ts";
import { soundImporter } from "./sound.ts";

export const IMPORTERS: readonly Importer[] = [
  sceneImporter,
  prefabImporter,
  materialImporter,
  programImporter,
  shaderImporter,
  scriptImporter,
  imageImporter,
  soundImporter,
  fontImporter,
  jsonImporter,
  textImporter,
  clipImporter,
  fighterImporter,
  replayImporter,
  ...modelImporters,
];

/** Any other file still gets an id, since a model may use it. */
const otherImporter: Importer = { extensions: [], kind: "other", version: 1, run: () => ({}) };

export function importerFor(path: string): Importer {
  const extension = (/\.(scene|prefab)\.xml$/i.exec(path)?.[0] ?? extname(path)).slice(1).toLowerCase();
  return IMPORTERS.find((importer) => importer.extensions.includes(extension)) ?? otherImporter;
}
