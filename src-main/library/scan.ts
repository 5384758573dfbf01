import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";

export interface Scan {
  /** For each file, a text that changes when it does. `.meta` files are among them. */
  stamps: Map<string, string>;
  folders: string[];
  /** Diorama's own unfinished writes and copies. */
  unfinished: string[];
}

/** Hidden files, and what file managers, editors, merges and unfinished writes leave behind. */
const CLUTTER =
  /^[.#]|^~\$|~$|\.(sw[opx]|tmp(-\w+)?|part|crdownload|orig|bak|blend\d+)$|___jb_\w+___$|^(thumbs\.db|desktop\.ini|node_modules|__MACOSX)$/i;
const OWN_UNFINISHED = /\.tmp-\d{10}[\da-f]{6}$|^\.[\da-f-]{36}\.tmp$/;
/** Synchronous calls are several times faster, so the scan takes turns with other work instead. */
const FILES_PER_TURN = 500;
const LEFTOVER_MS = 60 * 60 * 1000;

export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

/** Empty if the file is missing. */
export function stampOfFile(file: string): string {
  const facts = lstatSync(file, { throwIfNoEntry: false });
  return facts ? `${facts.size} ${facts.ino} ${facts.mtimeMs} ${facts.ctimeMs}` : "";
}

export function readStamp(stamp = ""): { size: number; inode: string; modified: number } {
  const [size, inode, modified] = stamp.split(" ");
  return { size: Number(size), inode, modified: Number(modified) };
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

/** Removes what a killed process left half written. A recent one may be another process's, still at work. */
export async function removeLeftovers(assetsFolder: string, { unfinished }: Scan): Promise<void> {
  for (const file of unfinished.map((path) => join(assetsFolder, path))) {
    const { modified } = readStamp(stampOfFile(file));
    if (Date.now() - modified > LEFTOVER_MS) await rm(file, { recursive: true, force: true }).catch(() => undefined);
  }
}

/** Links are passed over, so neither a loop nor a way out of the project is followed. */
export async function scan(assetsFolder: string): Promise<Scan> {
  const stamps = new Map<string, string>();
  const prefixes = [""];
  const unfinished: string[] = [];
  for (const prefix of prefixes) {
    for (const entry of entriesOf(join(assetsFolder, prefix))) {
      const path = prefix + entry.name;
      if (OWN_UNFINISHED.test(entry.name)) unfinished.push(path);
      if (isClutter(entry.name)) continue;
      if (entry.isDirectory()) prefixes.push(`${path}/`);
      const stamp = entry.isFile() && stampOfFile(join(assetsFolder, path));
      if (stamp && stamps.set(path, stamp).size % FILES_PER_TURN === 0) await setImmediate();
    }
  }
  const folders = prefixes.slice(1).map((prefix) => prefix.slice(0, -1));
  return { stamps, folders: folders.sort(), unfinished };
}
