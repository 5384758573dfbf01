import { materialFields } from "../../../engine/render/material-file.ts";
import { decodeText } from "../../project/files.ts";
import type { Importer } from "../importer.ts";
import { readFieldsFile } from "./documents.ts";

export const materialImporter: Importer = {
  extensions: ["material"],
  kind: "material",
  version: 1,
  run: ({ path, bytes }) => readFieldsFile(path, decodeText(bytes), materialFields),
};
