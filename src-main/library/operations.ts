// What the Assets panel does to files. Each takes the `.meta` along, and none replaces an existing file.

import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { cp, lstat, mkdir, rename, rm } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { FileError } from "../../engine/core/problem.ts";
import { unlessMissing } from "../project/files.ts";
import { OutsideProjectError, type Project } from "../project/project.ts";
import { withLock } from "./lock.ts";
import { isClutter } from "./scan.ts";

export interface Transfer {
  from: string;
  to: string;
}

/** What Windows refuses, so that a project can be cloned anywhere. */
const UNPORTABLE = /[\\:*?"<>|\p{Cc}]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

/** Neither the project's settings nor `assets/` itself is an asset. */
export function locateAsset(project: Project, path: string): Promise<string> {
  if (path.split("/").some((name) => ["", ".", ".."].includes(name))) throw new OutsideProjectError(path);
  return project.locate(path);
}

function refuseName(path: string): void {
  const name = posix.basename(path);
  if (UNPORTABLE.test(name)) {
    throw new FileError(path, 'Choose a name that works everywhere: none of \\ : * ? " < > |, and no dot at its end.');
  }
  if (isClutter(name) || name.endsWith(".meta")) {
    throw new FileError(path, "Diorama passes over files with such a name. Choose another.");
  }
}

async function inodeOf(file: string): Promise<bigint | undefined> {
  return (await unlessMissing(lstat(file, { bigint: true })))?.ino;
}

/** Checks all before anything is done, and returns the files that each asset path means. */
async function located(project: Project, transfers: readonly Transfer[], isMove: boolean): Promise<Transfer[]> {
  const targets = new Set<string>();
  const files: Transfer[] = [];
  for (const { from, to } of transfers) {
    refuseName(to);
    if (to.startsWith(`${from}/`)) throw new FileError(from, "A folder cannot go inside itself.");
    const [source, target] = [await locateAsset(project, from), await locateAsset(project, to)];
    const [inode, occupant] = [await inodeOf(source), await inodeOf(target)];
    if (inode === undefined) throw new FileError(from, "This file does not exist.");
    const isRespelling = isMove && occupant === inode && from.toLowerCase() === to.toLowerCase();
    if ((occupant !== undefined && !isRespelling) || targets.has(to)) throw new FileError(to, "This name is taken.");
    if (occupant === undefined && (await inodeOf(`${target}.meta`)) !== undefined) {
      throw new FileError(`${to}.meta`, "This belongs to a missing file. Delete it first, or choose another name.");
    }
    targets.add(to);
    files.push({ from: source, to: target });
  }
  return files;
}

export function moveAssets(project: Project, moves: readonly Transfer[]): Promise<void> {
  return withLock(project, async () => {
    for (const { from, to } of await located(project, moves, true)) {
      await mkdir(dirname(to), { recursive: true });
      await rename(from, to);
      await unlessMissing(rename(`${from}.meta`, `${to}.meta`));
    }
  });
}

/** The `.meta` is copied as it is. The library then tells the copy from the original, as after any other copy. */
export function copyAssets(project: Project, copies: readonly Transfer[]): Promise<void> {
  const options = { recursive: true, force: false, mode: constants.COPYFILE_FICLONE, verbatimSymlinks: true };
  return withLock(project, async () => {
    for (const { from, to } of await located(project, copies, false)) {
      // Under a name that scans pass over, so that half a copy is never taken for an asset.
      const unfinished = join(dirname(to), `.${randomUUID()}.tmp`);
      try {
        await cp(from, unfinished, options);
        await rename(unfinished, to);
      } finally {
        await rm(unfinished, { recursive: true, force: true });
      }
      await unlessMissing(cp(`${from}.meta`, `${to}.meta`, options));
    }
  });
}

export async function makeFolder(project: Project, path: string): Promise<void> {
  refuseName(path);
  await mkdir(await locateAsset(project, path), { recursive: true });
}

export function trashAssets(
  project: Project,
  paths: readonly string[],
  trash: (file: string) => Promise<void>,
): Promise<void> {
  return withLock(project, async () => {
    const files = await Promise.all(paths.map((path) => locateAsset(project, path)));
    for (const file of files.flatMap((asset) => [asset, `${asset}.meta`])) {
      if ((await inodeOf(file)) !== undefined) await trash(file);
    }
  });
}
