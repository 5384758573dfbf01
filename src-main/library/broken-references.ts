import type { Catalog } from "../../engine/core/assets.ts";
import type { Problem } from "../../engine/core/problem.ts";
import { decodeText } from "../project/files.ts";
import { isMedia } from "./kinds.ts";
import type { LibraryFile } from "./types.ts";
import { linesNaming } from "./uses.ts";

/** A large scene may name one missing asset many thousand times. */
const MAX_LINES_EACH = 20;
/** Finding the lines costs a pass over the file for each. */
const MAX_REFERENCES = 100;

/** The references of one file that lead nowhere, with the lines that hold them. */
export async function brokenReferences(
  file: LibraryFile,
  catalog: Catalog,
  read: (path: string) => Promise<Uint8Array | undefined>,
): Promise<Problem[]> {
  const broken = file.assets.flatMap(({ uses }) => uses).filter((ref) => !catalog.find(ref));
  if (broken.length === 0) return [];
  // A model's references are in its import settings.
  const path = isMedia(file.path) ? `${file.path}.meta` : file.path;
  const text = decodeText((await read(path)) ?? new Uint8Array());
  return broken.slice(0, MAX_REFERENCES).flatMap((ref) => {
    const message = `It refers to ${ref.path ?? ref.asset}, which is missing.`;
    const places = linesNaming(text, ref).map((line) => ({ path, line }));
    const shown = places.length > 0 ? places.slice(0, MAX_LINES_EACH) : [{ path: file.path }];
    return shown.map((place) => ({ severity: "error", ...place, message }));
  });
}
