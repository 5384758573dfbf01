import { isAssetRef, type Plain } from "../../../engine/core/values.ts";
import type { Report } from "../../../engine/document/check.ts";
import { parseVersioned } from "../../../engine/document/version.ts";
import { checkMoves } from "../../../engine/fighting/check.ts";
import { fighterFields, flatten } from "../../../engine/fighting/fighter-file.ts";
import { decodeText } from "../../project/files.ts";
import type { Importer, ImportJob } from "../importer.ts";
import { problemsOf, readFieldsFile } from "./documents.ts";

/** The file and its bases, nearest first. A base that is missing or unreadable is reported in its own right. */
async function readLineage(job: ImportJob, own: Plain): Promise<{ files: Plain[]; isCircular: boolean }> {
  const files = new Map([[job.path, own]]);
  for (let { base } = own; isAssetRef(base); ) {
    const path = job.pathOf(base);
    if (path === job.path) return { files: [...files.values()], isCircular: true };
    const bytes = path && !files.has(path) && (await job.readSide(path));
    if (!bytes) break;
    try {
      files.set(path, parseVersioned(path, decodeText(bytes)));
    } catch {
      break;
    }
    base = files.get(path)?.base;
  }
  return { files: [...files.values()], isCircular: false };
}

export const fighterImporter: Importer = {
  extensions: ["fighter"],
  kind: "fighter",
  version: 2,
  async run(job) {
    const text = decodeText(job.bytes);
    const { data, problems } = readFieldsFile(job.path, text, fighterFields);
    const { files, isCircular } = await readLineage(job, data);
    const check = (report: Report): void => {
      if (isCircular) report("error", ["base"], "It inherits from itself. Clear the base here or in one of its bases.");
      checkMoves(data, flatten(files), report);
    };
    return { data, problems: [...problems, ...problemsOf(job.path, text, check)] };
  },
};
