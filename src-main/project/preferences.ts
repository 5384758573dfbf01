// Kept in the user's data folder, because the page's own storage is lost whenever the port changes.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import envPaths from "env-paths";
import { writeAtomically } from "./files.ts";

export function userDataFolder(): string {
  return process.env.DIORAMA_USER_DATA ?? envPaths("diorama", { suffix: "" }).data;
}

/** A file each, so that two editors never overwrite each other's unrelated preferences. */
function fileOf(name: string): string {
  return join(userDataFolder(), "preferences", `${encodeURIComponent(name)}.json`);
}

/** A missing or damaged preference reads as undefined. */
export function readPreference(name: string): Promise<unknown> {
  return readFile(fileOf(name), "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
}

export function writePreference(name: string, value: unknown): Promise<void> {
  return writeAtomically(fileOf(name), JSON.stringify(value ?? null));
}

const MAX_RECENT = 12;

export async function recentProjects(): Promise<string[]> {
  const folders = await readPreference("recent");
  return Array.isArray(folders) ? folders : [];
}

export async function rememberProject(folder: string): Promise<void> {
  await writePreference("recent", [...new Set([folder, ...(await recentProjects())])].slice(0, MAX_RECENT));
}
