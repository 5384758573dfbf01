// Checks scripts' types as the Code panel does. The compiler sees only the texts that it is handed, so no tsconfig.json,
// plugin or import of the project's leads it anywhere.

import type { API, Diagnostic } from "typescript/async";
import { messageOf, type Problem } from "../../engine/core/problem.ts";
import type { LibraryFile } from "../library/types.ts";
import { decodeText } from "../project/files.ts";
import type { Overlay } from "../project/overlay.ts";
import type { Project } from "../project/project.ts";
import { COMPILER_OPTIONS, engineTypes, packageTypes } from "../project/script-types.ts";

const MAX_SECONDS = 60;
const ROOT = "/project/";
const ASSETS = `${ROOT}assets/`;

/** `roots` are among `texts`, and the rest are read if something imports them. */
async function diagnose(api: API, texts: Map<string, string>, roots: string[]): Promise<readonly Diagnostic[]> {
  const { createFileSystemWithLib } = await import("typescript/fs");
  const config = `${ROOT}tsconfig.json`;
  const files = [...texts, [config, JSON.stringify({ compilerOptions: COMPILER_OPTIONS, files: roots })] as const];
  const snapshot = await api.createSnapshot({ fileSystem: createFileSystemWithLib(files), openProjects: [config] });
  return snapshot.getProjects()[0].program.getSemanticDiagnostics();
}

/** Type errors stop no build, so they are warnings. */
export async function typeErrors(
  project: Project,
  files: readonly LibraryFile[],
  overlay: Overlay,
): Promise<Problem[]> {
  const scripts = files.filter(({ kind }) => kind === "script");
  if (scripts.length === 0) return [];
  const texts = new Map([
    [`${ROOT}diorama.d.ts`, await engineTypes()],
    // As in the Code panel, and so that large data is not read.
    [`${ROOT}json.d.ts`, 'declare module "*.json";'],
  ]);
  for (const { path } of scripts) texts.set(ASSETS + path, decodeText((await overlay.read(path)) ?? new Uint8Array()));
  const roots = [...texts.keys()];
  for (const [path, text] of Object.entries(await packageTypes(project))) texts.set(ROOT + path, text);

  const api = new (await import("typescript/async")).API();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`there was no answer in ${MAX_SECONDS} s`)), MAX_SECONDS * 1000);
  });
  try {
    // What follows a syntax error means nothing.
    const imported = new Set(scripts.flatMap(({ path, status }) => (status === "failed" ? [] : ASSETS + path)));
    return (await Promise.race([diagnose(api, texts, roots), late])).flatMap(
      ({ fileName = "", startPosition, text }) => {
        const line = startPosition && startPosition.line + 1;
        return imported.has(fileName)
          ? { severity: "warning", path: fileName.slice(ASSETS.length), line, message: text }
          : [];
      },
    );
  } catch (error) {
    return [{ severity: "warning", path: "", message: `Types were not checked: ${messageOf(error)}.` }];
  } finally {
    clearTimeout(timer);
    // A compiler that has crashed cannot be closed.
    await api.close().catch(() => undefined);
  }
}
