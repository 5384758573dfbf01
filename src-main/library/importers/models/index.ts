import type { Importer } from "../../importer.ts";
import { damagedFor } from "./limits.ts";
import { modelFields } from "./settings.ts";
import type { ReadModel } from "./source.ts";

const VERSION = 5;

/** A format's code loads with its first file, since most commands meet none. */
function modelImporter(extensions: string[], load: () => Promise<ReadModel>): Importer {
  return {
    extensions,
    kind: "model",
    version: `model ${VERSION}`,
    settings: modelFields,
    async run(job) {
      const [{ importModel }, read] = await Promise.all([import("./convert.ts"), load()]);
      return importModel(job, read).catch((error) => {
        throw error instanceof TypeError || error instanceof RangeError ? damagedFor(error) : error;
      });
    },
  };
}

export const modelImporters: readonly Importer[] = [
  modelImporter(["glb", "gltf"], async () => (await import("./gltf/read.ts")).readGltf),
  modelImporter(["fbx"], async () => (await import("./fbx/read.ts")).readFbx),
  modelImporter(["obj"], async () => (await import("./obj.ts")).readObj),
  modelImporter(["dae"], async () => (await import("./collada.ts")).readCollada),
  modelImporter(["stl"], async () => (await import("./stl.ts")).readStl),
  modelImporter(["ply"], async () => (await import("./ply.ts")).readPly),
];
