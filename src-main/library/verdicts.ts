// Only a GPU's driver finds every fault in a program. The editor has one, and notes here each saved program that is
// broken: so no build ships that code, and the last good version can still be drawn after a restart.

import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Problem } from "../../engine/core/problem.ts";
import type { LinkedProgram } from "../../engine/shader/link.ts";
import { hashOf, unlessMissing, writeAtomically } from "../project/files.ts";
import type { Project } from "../project/project.ts";
import type { LibraryEntry } from "./types.ts";

export interface Verdict {
  id: string;
  /** Both linked stages, joined, if it got as far as the driver. */
  code?: string;
  errors: Problem[];
  good?: LinkedProgram;
}

const folderOf = (project: Project): string => join(project.libraryFolder, "broken-programs");

/** A file is named by the hash of its contents, so a damaged one is passed over. */
async function readVerdicts(project: Project): Promise<Map<string, Verdict>> {
  const verdicts = new Map<string, Verdict>();
  for (const name of (await unlessMissing(readdir(folderOf(project)))) ?? []) {
    const file = join(folderOf(project), name);
    const text = await readFile(file, "utf8").catch(() => "");
    if (name === `${hashOf(text)}.json`) verdicts.set(file, JSON.parse(text));
  }
  return verdicts;
}

export async function brokenPrograms(project: Project): Promise<Verdict[]> {
  return [...(await readVerdicts(project)).values()];
}

/** Replaces the program's last verdict. One with no errors leaves nothing. */
export async function noteVerdict(project: Project, verdict: Verdict): Promise<void> {
  const text = JSON.stringify(verdict);
  const kept = verdict.errors.length > 0 ? join(folderOf(project), `${hashOf(text)}.json`) : undefined;
  if (kept) await writeAtomically(kept, text);
  for (const [file, { id }] of await readVerdicts(project)) {
    if (id === verdict.id && file !== kept) await rm(file, { force: true });
  }
}

/** What the driver said of any of these programs, while it had the code that it has now. */
export async function driverErrorsOf(project: Project, entries: readonly LibraryEntry[]): Promise<Problem[]> {
  return (await brokenPrograms(project)).flatMap(({ id, code, errors }) => {
    const linked = entries.find((entry) => entry.id === id)?.data as LinkedProgram | undefined;
    return linked && linked.vertex.code + linked.fragment.code === code ? errors : [];
  });
}
