import { isPlain } from "../../../engine/core/values.ts";
import { checkValues } from "../../../engine/document/check.ts";
import { fighterFields } from "../../../engine/fighting/fighter-file.ts";
import { moveFields } from "../../../engine/fighting/move-fields.ts";
import { decodeText } from "../../project/files.ts";
import type { Importer } from "../importer.ts";
import { problemsOf, readFieldsFile } from "./documents.ts";

export const fighterImporter: Importer = {
  extensions: ["fighter"],
  kind: "fighter",
  version: 1,
  run({ path, bytes }) {
    const text = decodeText(bytes);
    const { data, problems } = readFieldsFile(path, text, fighterFields);
    const ofMoves = problemsOf(path, text, (report) => {
      for (const [name, move] of Object.entries(data.moves ?? {})) {
        if (isPlain(move)) checkValues(moveFields, move, ["moves", name], report);
      }
    });
    return { data, problems: [...problems, ...ofMoves] };
  },
};
