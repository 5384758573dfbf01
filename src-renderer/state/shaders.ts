// Relinks programs as their shaders are typed. The driver gets the new code at once; the uniform table follows from a
// worker, because parsing is too slow to stand between a keystroke and the screen.

import { toProblem } from "../../engine/core/problem.ts";
import { runningValues } from "../../engine/core/values.ts";
import { isEqual } from "../../engine/document/equal.ts";
import { WHOLE } from "../../engine/document/formats.ts";
import { programFields } from "../../engine/render/material-file.ts";
import { type LinkedProgram, link, type ProgramObjects } from "../../engine/shader/link.ts";
import type { LibraryEntry } from "../../src-main/library/types.ts";
import { catalog, libraryChanged, showUnsaved } from "./assets.ts";
import { documentChanged, openObject, useDocuments } from "./documents.ts";
import { setProblems } from "./messages.ts";
import type { DiscoveryReply, DiscoveryRequest } from "./shaders.worker.ts";
import { TextDocument } from "./text-document.ts";

let worker: Worker | undefined;
/** The programs that are linked here and not by the backend, with the texts that each was last linked from. */
const linkedFrom = new Map<string, Record<string, string>>();

function textOf(path: string): string | undefined {
  const document = useDocuments.getState().open.find((open) => open.path === path);
  return document instanceof TextDocument ? document.text : (catalog.find(path)?.data as { text?: string })?.text;
}

function programOf(id: string): LinkedProgram | undefined {
  return catalog.find(id)?.data as LinkedProgram | undefined;
}

function onDiscovered({ data: { id, found } }: MessageEvent<DiscoveryReply>): void {
  const program = programOf(id);
  if (!found || !program) return;
  setProblems(`hints ${id}`, found.problems);
  if (!isEqual(program.uniforms, found.uniforms)) showUnsaved(id, { ...program, uniforms: found.uniforms });
}

async function relink({ id, path }: LibraryEntry, changedPath?: string): Promise<void> {
  const refs = runningValues(programFields, (await openObject(path)).records.get(WHOLE));
  const pathsOf = (stage: keyof ProgramObjects): string[] =>
    refs[stage].flatMap((ref) => catalog.find(ref)?.path ?? []);
  const objects = { vertex: pathsOf("vertex"), fragment: pathsOf("fragment") };
  const texts: Record<string, string> = {};
  const isConcerned = (): boolean => changedPath === undefined || changedPath === path || changedPath in texts;
  try {
    const stages = link(objects, (wanted) => {
      const text = textOf(wanted);
      if (text !== undefined) texts[wanted] = text;
      return text;
    });
    if (!isConcerned()) return;
    setProblems(`link ${id}`, []);
    if (isEqual(linkedFrom.get(id), texts)) return;
    linkedFrom.set(id, texts);
    showUnsaved(id, { ...stages, uniforms: programOf(id)?.uniforms ?? [] });
    worker ??= new Worker(new URL("./shaders.worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = onDiscovered;
    worker.postMessage({ id, objects, texts } satisfies DiscoveryRequest);
  } catch (error) {
    if (isConcerned()) setProblems(`link ${id}`, [toProblem(error, path)]);
  }
}

export function followShaderEdits(): void {
  const programs = (): LibraryEntry[] =>
    catalog.entries.filter(({ kind, id, path }) => kind === "program" && id !== path);
  documentChanged.on(({ path }) => {
    const kind = catalog.find(path)?.kind;
    // A program file that does not parse is already among the library's problems.
    if (kind === "shader" || kind === "program")
      for (const program of programs()) relink(program, path).catch(() => undefined);
  });
  libraryChanged.on(() => {
    for (const program of programs()) if (linkedFrom.has(program.id)) relink(program);
  });
}
