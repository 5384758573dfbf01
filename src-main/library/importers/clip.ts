import { posix } from "node:path";
import { clipFileFields, compileClip } from "../../../engine/animation/clip-file.ts";
import { packTracks } from "../../../engine/animation/clip-format.ts";
import { runningValues } from "../../../engine/core/values.ts";
import { decodeText } from "../../project/files.ts";
import type { Importer } from "../importer.ts";
import { readFieldsFile } from "./documents.ts";

export const clipImporter: Importer = {
  extensions: ["clip"],
  kind: "clip",
  version: 1,
  run({ path, bytes }) {
    const { data, problems } = readFieldsFile(path, decodeText(bytes), clipFileFields);
    const { info, tracks } = compileClip(posix.parse(path).name, runningValues(clipFileFields, data));
    return { data: info, payload: { bytes: packTracks(tracks), extension: "keys" }, problems };
  },
};
