import { existsSync } from "node:fs";
import { cp, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { unlessMissing } from "../../project/files.ts";
import { foreignFile } from "./output.ts";

/** Lists the files that an export made, which are all that the next may remove. */
const RECEIPT = ".diorama-export.json";

/** Links count as files, and are not followed. */
export async function filesIn(folder: string, top: string = folder): Promise<string[]> {
  const found: string[] = [];
  for (const entry of (await unlessMissing(readdir(folder, { withFileTypes: true }))) ?? []) {
    const file = join(folder, entry.name);
    found.push(...(entry.isDirectory() ? await filesIn(file, top) : [relative(top, file)]));
  }
  return found.sort();
}

/** The files in `out` that no export made. Throws if it is in use and was never exported to. */
export async function foreignFilesIn(out: string): Promise<string[]> {
  const receipt = await unlessMissing(readFile(join(out, RECEIPT), "utf8"));
  const ours = new Set([RECEIPT, ...JSON.parse(receipt ?? "[]")]);
  const foreign = (await filesIn(out)).filter((name) => !ours.has(name));
  const isFile = existsSync(out) && !(await unlessMissing(readdir(out)));
  if (isFile || (!receipt && foreign.some((name) => !name.startsWith(".")))) throw foreignFile(out);
  return foreign;
}

/** Puts `fresh` in the place of `out`, and keeps what users added there. The old folder ends up at `aside`. */
export async function replaceFolder(out: string, fresh: string, aside: string): Promise<void> {
  await writeFile(join(fresh, RECEIPT), JSON.stringify(await filesIn(fresh)));
  for (const name of await foreignFilesIn(out)) {
    if (existsSync(join(fresh, name))) throw foreignFile(join(out, name));
    await cp(join(out, name), join(fresh, name), { preserveTimestamps: true, verbatimSymlinks: true });
  }
  await unlessMissing(rename(out, aside));
  try {
    await rename(fresh, out);
  } catch (error) {
    await unlessMissing(rename(aside, out));
    throw error;
  }
}
