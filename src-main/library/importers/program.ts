import { FileError, isError } from "../../../engine/core/problem.ts";
import { runningValues } from "../../../engine/core/values.ts";
import { refuseConflictMarkers } from "../../../engine/document/json.ts";
import { programFields } from "../../../engine/render/material-file.ts";
import { ENGINE_INCLUDES } from "../../../engine/shader/includes.ts";
import { type LinkedProgram, type LinkedStages, link, type ProgramObjects } from "../../../engine/shader/link.ts";
import { decodeText, hashOf } from "../../project/files.ts";
import type { Importer, ImportJob } from "../importer.ts";
import { linesNaming, referencesIn } from "../uses.ts";
import { readFieldsFile } from "./documents.ts";

export const shaderImporter: Importer = {
  extensions: ["vert", "frag", "glsl"],
  kind: "shader",
  version: 1,
  run({ path, bytes }) {
    const text = decodeText(bytes);
    refuseConflictMarkers(path, text);
    return { data: { text } };
  },
};

/** The linker cannot wait for a file, so each one that it misses is read into `texts` and it starts again. */
async function linkReading(
  objects: ProgramObjects,
  job: ImportJob,
  texts: Map<string, string | undefined>,
): Promise<LinkedStages> {
  let unread: string | undefined;
  try {
    return link(objects, (path) => {
      if (!texts.has(path)) unread = path;
      return texts.get(path);
    });
  } catch (error) {
    if (unread === undefined) throw error;
    const bytes = await job.readSide(unread);
    texts.set(unread, bytes && decodeText(bytes));
    return linkReading(objects, job, texts);
  }
}

export const programImporter: Importer = {
  extensions: ["program"],
  kind: "program",
  // The linked source holds the engine's includes and the linker's own code.
  version: `1 ${hashOf(JSON.stringify([ENGINE_INCLUDES, link({ vertex: [], fragment: [] }, () => "")]))}`,
  async run(job) {
    const text = decodeText(job.bytes);
    const { data: file, problems } = readFieldsFile(job.path, text, programFields);
    if (problems.some(isError)) return { problems };
    const refs = runningValues(programFields, file);
    const pathsOf = (stage: keyof ProgramObjects): string[] =>
      refs[stage]
        .filter((ref) => ref !== null)
        .map((ref) => {
          const path = job.pathOf(ref);
          if (path === undefined)
            throw new FileError(
              job.path,
              `The ${stage} object ${ref.path ?? ref.asset} is missing.`,
              linesNaming(text, ref)[0],
            );
          return path;
        });
    const objects = { vertex: pathsOf("vertex"), fragment: pathsOf("fragment") };
    if (objects.fragment.length === 0) throw new FileError(job.path, "A program needs at least one fragment object.");

    const texts = new Map<string, string | undefined>();
    const stages = await linkReading(objects, job, texts);
    const { checkSyntax, discoverUniforms } = await import("../../../engine/shader/discover.ts");
    checkSyntax(objects, (path) => texts.get(path));
    const { uniforms, problems: warnings } = discoverUniforms(objects, (path) => texts.get(path));
    const data: LinkedProgram = { ...stages, uniforms };
    const editable = uniforms.map(({ name, type, length, default: value }) => ({ name, type, length, default: value }));
    return {
      data,
      uses: referencesIn(file),
      info: { objects, uniforms: editable },
      problems: [...problems, ...warnings],
    };
  },
};
