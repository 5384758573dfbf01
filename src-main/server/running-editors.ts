// A private file for each editor that has a project open, so that commands can find it.

import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeFile } from "atomically";
import { hashOf, unlessMissing } from "../project/files.ts";
import { userDataFolder } from "../project/preferences.ts";
import { isRunning } from "../project/processes.ts";

export interface RunningEditor {
  port: number;
  token: string;
}

const listFolder = (): string => join(userDataFolder(), "editors");

/** Returns the function that takes it off the list. The file holds the token, so only its owner may read it. */
export async function listEditor(project: string, editor: RunningEditor): Promise<() => Promise<void>> {
  const file = join(listFolder(), `${hashOf(project)}-${process.pid}-${editor.port}.json`);
  await mkdir(listFolder(), { recursive: true, mode: 0o700 });
  await writeFile(file, JSON.stringify(editor), { mode: 0o600 });
  return () => rm(file, { force: true });
}

/** Also clears away the files of editors that ended without doing so. */
export async function editorsOf(project: string): Promise<RunningEditor[]> {
  const editors: RunningEditor[] = [];
  for (const name of (await unlessMissing(readdir(listFolder()))) ?? []) {
    const [, hash, pid] = /^(\w+)-(\d+)-\d+\.json$/.exec(name) ?? [];
    const file = join(listFolder(), name);
    if (pid && !isRunning(Number(pid))) await rm(file, { force: true });
    const text = hash === hashOf(project) && (await unlessMissing(readFile(file, "utf8")));
    if (text) editors.push(JSON.parse(text));
  }
  return editors;
}
