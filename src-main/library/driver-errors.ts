// Only a GPU's driver finds every fault in a program. The editor has one and notes here what it refused, so that no
// build ships that code, from the command line either.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Problem } from "../../engine/core/problem.ts";
import type { LinkedProgram } from "../../engine/shader/link.ts";
import { hashOf, writeAtomically } from "../project/files.ts";
import type { Project } from "../project/project.ts";
import type { LibraryEntry } from "./types.ts";

const fileOf = (project: Project, code: string): string =>
  join(project.libraryFolder, "driver-errors", `${hashOf(code)}.json`);

async function errorsOf(project: Project, code: string): Promise<Problem[]> {
  try {
    return [...JSON.parse(await readFile(fileOf(project, code), "utf8"))];
  } catch {
    return [];
  }
}

/** `code` is both linked stages, joined. No problems means that it compiled. */
export async function noteDriverErrors(project: Project, code: string, problems: readonly Problem[]): Promise<void> {
  if (problems.length + (await errorsOf(project, code)).length > 0) {
    await writeAtomically(fileOf(project, code), JSON.stringify(problems));
  }
}

export async function driverErrorsOf(project: Project, entries: readonly LibraryEntry[]): Promise<Problem[]> {
  const programs = entries.filter(({ kind, data }) => kind === "program" && data);
  const errors = programs.map(({ data }) => {
    const { vertex, fragment } = data as LinkedProgram;
    return errorsOf(project, vertex.code + fragment.code);
  });
  return (await Promise.all(errors)).flat();
}
