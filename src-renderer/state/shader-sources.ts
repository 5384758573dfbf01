// Shader files and programs as the editor has them now, with unsaved work in place.

import { runningValues } from "../../engine/core/values.ts";
import { WHOLE } from "../../engine/document/formats.ts";
import { programFields } from "../../engine/render/material-file.ts";
import { objectsOf } from "../../engine/shader/objects.ts";
import { gatherLines, joinCode } from "../../engine/shader/source.ts";
import { functionsIn, type ProgramObjects } from "../../engine/shader/stage.ts";
import type { LibraryEntry } from "../../src-main/library/types.ts";
import { catalog, useAssets } from "./assets.ts";
import { documentAt } from "./documents.ts";
import { RecordDocument } from "./record-document.ts";
import { TextDocument } from "./text-document.ts";

/** What completes a file that no program uses. No asset can have these paths. */
const STAND_INS: Readonly<Record<string, string>> = {
  "/main": "out vec4 dioramaColor; void main() { dioramaColor = vec4(0.3, 0.3, 0.3, 1); }",
  "/shaded": `in vec3 vNormal; out vec4 dioramaColor;
    void main() { dioramaColor = vec4(vec3(0.3 + 0.28 * normalize(vNormal).y), 1); }`,
  "/place": "void main() { gl_Position = vec4(0); }",
};

export function readShader(path: string): string | undefined {
  const document = documentAt(path);
  if (document instanceof TextDocument) return document.text;
  return (catalog.find(path)?.data as { text?: string } | undefined)?.text ?? STAND_INS[path];
}

export function projectPrograms(): LibraryEntry[] {
  return catalog.entries.filter(({ kind, id, path }) => kind === "program" && id !== path);
}

/** Throws if the program's file is at fault. */
export function objectsOfProgram(path: string): ProgramObjects {
  const document = documentAt(path);
  if (document instanceof RecordDocument) {
    return objectsOf(path, runningValues(programFields, document.records.get(WHOLE)), (ref) => catalog.find(ref)?.path);
  }
  const file = useAssets.getState().files.get(path);
  if (!file?.info?.objects) throw new Error(file?.problems[0]?.message ?? "This program is missing.");
  return file.info.objects as ProgramObjects;
}

/** A program around one file, so that it compiles and has a preview before any real program uses it. */
export function objectsAround(path: string): ProgramObjects {
  const code = joinCode(gatherLines([path], readShader));
  const hasMain = functionsIn(code).some((name) => name === "main" || name === "mainImage");
  if (!/\.vert$/i.test(path)) return { vertex: [], fragment: hasMain ? [path] : [path, "/main"] };
  return {
    vertex: hasMain ? [path] : [path, "/place"],
    fragment: [/\bout\b.*\bvNormal\b/.test(code) ? "/shaded" : "/main"],
  };
}

/** The files that a program's objects read or try to, as far as they can be followed. */
export function sourcesOf(objects: ProgramObjects): string[] {
  const sources = new Set<string>();
  const read = (path: string): string => {
    sources.add(path);
    return readShader(path) ?? "";
  };
  for (const path of [...objects.vertex, ...objects.fragment]) {
    try {
      gatherLines([path], read);
    } catch {
      // Linking reports it, and the other objects still count.
    }
  }
  return [...sources];
}
