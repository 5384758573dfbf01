import { FileError } from "../../engine/core/problem.ts";
import { hashAside } from "../project/files.ts";
import type { Project } from "../project/project.ts";
import { MAX_FILE_BYTES } from "./limits.ts";
import { readStamp } from "./scan.ts";

export interface Content {
  /** As `hashOf` gives it. Empty if the file cannot be read. */
  hash: string;
  isBinary: boolean;
}

/** Git's own test. It never merges such a file or changes its line endings. */
export function isBinary(bytes: Uint8Array): boolean {
  return bytes.subarray(0, 8000).includes(0);
}

export function isOversize(stamp: string): boolean {
  return readStamp(stamp).size > MAX_FILE_BYTES;
}

export function refuseOversizeFile(path: string, size: number): void {
  if (!(size > MAX_FILE_BYTES)) return;
  const megabytes = Math.ceil(size / 2 ** 20);
  throw new FileError(path, `This file is ${megabytes} MB. The limit is ${MAX_FILE_BYTES / 2 ** 20} MB.`);
}

export function refuseLfsPointer(path: string, bytes: Uint8Array): void {
  if (!Buffer.from(bytes.subarray(0, 40)).toString().startsWith("version https://git-lfs.")) return;
  throw new FileError(path, 'This is a Git LFS pointer, not the file itself. Install Git LFS and run "git lfs pull".');
}

export async function contentOf(project: Project, path: string, stamp: string): Promise<Content> {
  const bytes = isOversize(stamp) ? undefined : await project.read(path).catch(() => undefined);
  return bytes ? { hash: await hashAside(bytes), isBinary: isBinary(bytes) } : { hash: "", isBinary: false };
}
