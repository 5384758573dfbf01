import type { AssetRef, Catalog } from "../../engine/core/assets.ts";
import type { Problem } from "../../engine/core/problem.ts";
import { decodeText } from "../project/files.ts";
import type { LibraryFile } from "./types.ts";

/** The references of one file that lead nowhere, each with the line that first names it. */
export async function brokenReferences(
  file: LibraryFile,
  catalog: Catalog,
  read: (path: string) => Promise<Uint8Array | undefined>,
): Promise<Problem[]> {
  const broken: AssetRef[] = file.assets.flatMap(({ uses }) => uses).filter((ref) => !catalog.find(ref));
  if (broken.length === 0) return [];
  const lines = decodeText((await read(file.path)) ?? new Uint8Array()).split("\n");
  return broken.map((ref) => ({
    severity: "error",
    path: file.path,
    line: lines.findIndex((line) => line.includes(JSON.stringify(ref.asset))) + 1 || undefined,
    message: `It refers to ${ref.path ?? ref.asset}, which is missing.`,
  }));
}
