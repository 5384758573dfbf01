import { parseJson, refuseConflictMarkers } from "../../../engine/document/json.ts";
import { decodeText } from "../../project/files.ts";
import type { Importer } from "../importer.ts";
import { importPackedSheet, isPackedSheet } from "./sheet.ts";

export const jsonImporter: Importer = {
  extensions: ["json"],
  kind: "data",
  version: 1,
  run(job) {
    const text = decodeText(job.bytes);
    const value = parseJson(job.path, text);
    // The JSON is the user's own, so a member named "asset" need not be a reference.
    return isPackedSheet(value) ? importPackedSheet(job, text, value) : { data: { value }, uses: [] };
  },
};

export const textImporter: Importer = {
  extensions: ["txt", "md", "csv", "tsv", "xml", "yaml", "yml", "toml", "ini"],
  kind: "data",
  version: 1,
  run({ path, bytes }) {
    const text = decodeText(bytes);
    refuseConflictMarkers(path, text);
    if (text.includes("\0")) throw new Error("This is not UTF-8 text. Save it as UTF-8, not UTF-16.");
    // Git may check the same file out with either line ending, and a game must read the same text from both.
    const value = text.replaceAll("\r\n", "\n");
    const message = "Some characters are not UTF-8. Save the file as UTF-8.";
    return { data: { value }, problems: value.includes("\ufffd") ? [{ severity: "warning", path, message }] : [] };
  },
};
