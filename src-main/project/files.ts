import { createHash, subtle } from "node:crypto";
import { readFile, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { Readable } from "node:stream";
import { writeFile } from "atomically";
import { FileError, messageOf } from "../../engine/core/problem.ts";

export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 24);
}

/** `hashOf`, on another thread if it would hold this one up. */
export async function hashAside(bytes: Uint8Array): Promise<string> {
  if (bytes.length < 2 ** 20) return hashOf(bytes);
  return Buffer.from(await subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>)).toString("hex", 0, 12);
}

/** Drops a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** Undefined if the file, or a folder on the way to it, does not exist. */
export async function unlessMissing<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** For a file that the user has named, so that its absence is an error. */
export async function readGivenText(file: string): Promise<string> {
  const bytes = await unlessMissing(readFile(file));
  if (!bytes) throw new FileError(file, "This file does not exist.");
  return decodeText(bytes);
}

/** Whatever happens, the file has either its old bytes or all of the new ones. Missing folders are made. */
export function writeAtomically(file: string, content: string | Uint8Array): Promise<void> {
  // As a stream, since the library takes a write that a full disk cut short for a whole one.
  return writeFile(file, Readable.from([content]), { timeout: 1500 });
}

/** A system error in plain words, without its code, call and temporary file. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/^E[A-Z]+: ([^,]+).*/s, "$1");
}

export function isInside(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return path !== ".." && !path.startsWith(`..${sep}`) && !isAbsolute(path);
}

/** Follows links as far as the path exists. */
export async function realPathOf(file: string): Promise<string> {
  return (await unlessMissing(realpath(file))) ?? join(await realPathOf(dirname(file)), basename(file));
}
