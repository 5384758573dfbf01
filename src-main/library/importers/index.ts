import { extname } from "node:path";
import type { Importer } from "../importer.ts";
import { clipImporter } from "./clip.ts";
import { jsonImporter, textImporter } from "./data.ts";
import { prefabImporter, sceneImporter } from "./entities.ts";
import { fighterImporter } from "./fighter.ts";
import { fontImporter } from "./font.ts";
import { imageImporter } from "./image.ts";
import { materialImporter } from "./material.ts";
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

const BY_EXTENSION = new Map(IMPORTERS.flatMap((importer) => importer.extensions.map((name) => [name, importer])));

/** A double extension, as in `a.scene.xml`, comes before its last part. */
export function importerFor(path: string): Importer {
  const last = extname(path);
  const both = extname(path.slice(0, path.length - last.length)) + last;
  const find = (extension: string): Importer | undefined => BY_EXTENSION.get(extension.slice(1).toLowerCase());
  return find(both) ?? find(last) ?? otherImporter;
}
