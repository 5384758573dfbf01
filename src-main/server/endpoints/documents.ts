import { z } from "zod";
import { FileError } from "../../../engine/core/problem.ts";
import { decodeText, hashOf } from "../../project/files.ts";
import { endpoint } from "../endpoint.ts";

export const readDocument = endpoint({ path: z.string() }, async ({ path }, { open }) => {
  const bytes = await open.project.read(path);
  if (!bytes) throw new FileError(path, "This file does not exist.");
  return { text: decodeText(bytes), hash: hashOf(bytes) };
});

/** `replaces` is the hash of the version that was read, or null for a new file. Returns the new hash. */
export const writeDocument = endpoint(
  { path: z.string(), text: z.string(), replaces: z.string().nullable() },
  async ({ path, text, replaces }, { open }) => {
    const hash = await open.project.write(path, text, replaces);
    open.overlay.clear(path);
    return hash;
  },
);

/** Unsaved work: a text file's whole `text`, a `change` to a document's records, or neither to drop it. */
export const updateOverlay = endpoint(
  {
    path: z.string(),
    text: z.string().optional(),
    change: z.array(z.object({ id: z.string(), after: z.unknown().optional() })).optional(),
  },
  async ({ path, text, change }, { open }) => {
    await open.project.locate(path);
    if (text !== undefined) open.overlay.setText(path, text);
    else if (change) open.overlay.addChange(path, change);
    else open.overlay.clear(path);
  },
);
