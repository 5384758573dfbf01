import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { unlessMissing, writeAtomically } from "../../project/files.ts";
import { GENERATOR, renderPage } from "../page.ts";
import { foreignFile, type Output, PAGE_NAME, siteOf } from "./output.ts";

/** Fixed, so that the same project gives the same archive. Archives hold local time, and none before 1980. */
const ARCHIVE_TIME = new Date(2000, 0, 1);

/** The page of the previous export, if there is one. Throws if another file is in its place. */
async function previousPage(file: string, pageIn: (bytes: Buffer) => string = String): Promise<string | undefined> {
  const bytes = await unlessMissing(readFile(file)).catch((error) => {
    throw error.code === "EISDIR" ? new Error(`${file} is a folder. Give the name of a file.`) : error;
  });
  const page = bytes && pageIn(bytes);
  if (page !== undefined && !page.includes(GENERATOR)) throw foreignFile(file);
  return page;
}

function pageInArchive(bytes: Buffer): string {
  try {
    return strFromU8(unzipSync(bytes, { filter: ({ name }) => name === PAGE_NAME })[PAGE_NAME]);
  } catch {
    return "";
  }
}

export const writeOneFile: Output = async ({ manifest, code, files, favicon }, { out }) => {
  await previousPage(out);
  const text = renderPage({ ...manifest, preload: undefined }, { code, files }, favicon);
  await writeAtomically(out, text);
  return { file: out, bytes: Buffer.byteLength(text) };
};

export const writeArchive: Output = async (build, { out }) => {
  await previousPage(out, pageInArchive);
  const archive = zipSync(Object.fromEntries(siteOf(build)), { mtime: ARCHIVE_TIME });
  await writeAtomically(out, archive);
  return { file: out, bytes: archive.length };
};

/** Every name but the page's is a hash, so the previous export works until the page, written last, replaces its own. */
export const writeFolder: Output = async (build, { out }) => {
  const page = join(out, PAGE_NAME);
  const previous = await previousPage(page);
  const site = siteOf(build);
  const remove = (name: string): Promise<void> => rm(join(out, name), { force: true });
  const added = [...site.keys()].filter((name) => !existsSync(join(out, name)));
  try {
    for (const [name, bytes] of site) await writeAtomically(join(out, name), bytes);
  } catch (error) {
    await Promise.allSettled(added.map(remove));
    throw error;
  }
  for (const [, name] of previous?.matchAll(/(?:"file":|src=)"([\da-f]{24}\.\w+)"/g) ?? []) {
    if (!site.has(name)) await remove(name);
  }
  return { file: page, bytes: [...site.values()].reduce((sum, { length }) => sum + length, 0) };
};
