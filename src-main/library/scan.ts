import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { unlessMissing } from "../project/files.ts";

export interface Scan {
  /** Each file's size and times, which change when it does. `.meta` files are among them. */
  stamps: Map<string, string>;
  folders: string[];
}

/** Hidden files, and what file managers, editors and unfinished writes leave behind. */
const CLUTTER = /^[.#]|~$|\.(sw[op]|tmp(-\w+)?|part|crdownload)$|^(thumbs\.db|desktop\.ini|node_modules)$/i;

/** Links are passed over, so neither a loop nor a way out of the project is followed. */
export async function scan(assetsFolder: string): Promise<Scan> {
  const result: Scan = { stamps: new Map(), folders: [] };
  const visit = async (prefix: string): Promise<void> => {
    const entries = (await unlessMissing(readdir(join(assetsFolder, prefix), { withFileTypes: true }))) ?? [];
    const visits = entries.map(async (entry) => {
      const path = prefix + entry.name;
      if (CLUTTER.test(entry.name)) return;
      if (entry.isDirectory()) {
        result.folders.push(path);
        return visit(`${path}/`);
      }
      const facts = entry.isFile() ? await unlessMissing(stat(join(assetsFolder, path))) : undefined;
      if (facts) result.stamps.set(path, `${facts.size} ${facts.mtimeMs} ${facts.ctimeMs}`);
    });
    await Promise.all(visits);
  };
  await visit("");
  result.folders.sort();
  return result;
}
