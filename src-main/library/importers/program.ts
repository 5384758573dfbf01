import { isError, type Problem, toProblem } from "../../../engine/core/problem.ts";
import { runningValues } from "../../../engine/core/values.ts";
import { refuseConflictMarkers } from "../../../engine/document/json.ts";
import { programFields } from "../../../engine/render/material-file.ts";
import { ENGINE_INCLUDES } from "../../../engine/shader/includes.ts";
import { type LinkedProgram, link } from "../../../engine/shader/link.ts";
import { objectsOf } from "../../../engine/shader/objects.ts";
import { gatherLines, type ReadShader } from "../../../engine/shader/source.ts";
import { decodeText, hashOf } from "../../project/files.ts";
import type { Importer, ImportJob } from "../importer.ts";
import { linesNaming, referencesIn } from "../uses.ts";
import { readFieldsFile } from "./documents.ts";

/** The linked source holds the engine's includes and the linker's own code. */
const VERSION = `3 ${hashOf(
  JSON.stringify([ENGINE_INCLUDES, link({ vertex: [], fragment: ["a"] }, () => "void mainImage() {}")]),
)}`;

/** Reads the files and all that they include. Gathering cannot wait for a file, so it starts again after each miss. */
async function readSources(paths: readonly string[], job: ImportJob): Promise<ReadShader> {
  const texts = new Map<string, string | undefined>();
  for (const path of paths) {
    for (let isDone = false; !isDone; ) {
      const unread: string[] = [];
      try {
        gatherLines([path], (wanted) => {
          if (!texts.has(wanted)) unread.push(wanted);
          return texts.get(wanted) ?? "";
        });
      } catch {
        // Whoever uses the texts meets the same fault, and reports it.
      }
      for (const wanted of unread) {
        const bytes = await job.readSide(wanted);
        texts.set(wanted, bytes && decodeText(bytes));
      }
      isDone = unread.length === 0;
    }
  }
  return (path) => texts.get(path);
}

export const shaderImporter: Importer = {
  extensions: ["vert", "frag", "glsl"],
  kind: "shader",
  version: VERSION,
  async run(job) {
    const { path, bytes } = job;
    const text = decodeText(bytes);
    const problems: Problem[] = [];
    try {
      refuseConflictMarkers(path, text);
      const { checkFile } = await import("../../../engine/shader/check.ts");
      checkFile(path, await readSources([path], job));
    } catch (error) {
      problems.push(toProblem(error, path));
    }
    // The editor links from this text, however broken it is.
    return { data: { text }, problems };
  },
};

export const programImporter: Importer = {
  extensions: ["program"],
  kind: "program",
  version: VERSION,
  async run(job) {
    const text = decodeText(job.bytes);
    const { data: file, problems } = readFieldsFile(job.path, text, programFields);
    if (problems.some(isError)) return { problems };
    const uses = referencesIn(file);
    const objects = objectsOf(
      job.path,
      runningValues(programFields, file),
      job.pathOf,
      (ref) => linesNaming(text, ref)[0],
    );
    const read = await readSources([...objects.vertex, ...objects.fragment], job);
    const { checkProgram } = await import("../../../engine/shader/check.ts");
    const { discoverUniforms } = await import("../../../engine/shader/discover.ts");
    try {
      checkProgram(objects, read);
      const { uniforms, problems: warnings } = discoverUniforms(objects, read);
      const data: LinkedProgram = { ...link(objects, read), uniforms };
      const listed = uniforms.map(({ name, type, length, default: value }) => ({ name, type, length, default: value }));
      return { data, uses, info: { objects, uniforms: listed }, problems: [...problems, ...warnings] };
    } catch (error) {
      return { uses, info: { objects }, problems: [...problems, toProblem(error, job.path)] };
    }
  },
};
