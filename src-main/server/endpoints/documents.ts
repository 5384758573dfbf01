import { z } from "zod";
import { joinPieces } from "../../../engine/document/patch.ts";
import { registerMergeDriver } from "../../project/git.ts";
import { unsavedWork } from "../../project/journal.ts";
import { endpoint } from "../endpoint.ts";

/** Saves a text made from pieces of the replaced version, and returns its hash. Undefined if that is not on disk. */
export const patchDocument = endpoint(
  { path: z.string(), pieces: z.array(z.string().or(z.tuple([z.int(), z.int()]))), replaces: z.string() },
  async ({ path, pieces, replaces }, { open }) => {
    const hash = await open.project.rewrite(path, replaces, (text) => joinPieces(text, pieces));
    if (hash) await open.overlay.clearSaved(path);
    return hash;
  },
);

/**
 * Lays unsaved work over a file, or with neither `text` nor `change` drops it. A `change` adds to earlier ones unless
 * `isWhole`. Returns false if there were none to add to, so that the page sends it all again.
 */
export const updateOverlay = endpoint(
  { ...unsavedWork.shape, isWhole: z.boolean().optional() },
  async ({ isWhole, ...work }, { open: { project, overlay } }) => {
    // Work must still reach the journal while the project's folder is away.
    if (!project.isGone) await project.locate(work.path);
    const isComplete = isWhole || !work.change || overlay.has(work.path);
    if (isWhole || !work.change) overlay.clear(work.path);
    if (work.change || work.text !== undefined) overlay.add(work);
    return isComplete;
  },
);

/** A page calls this as it starts. What earlier pages left unsaved is no longer shown by any, and is offered back. */
export const findUnsavedWork = endpoint({}, async (_input, { open: { overlay } }) => {
  await overlay.abandon();
  return overlay.abandonedWork();
});

export const forgetUnsavedWork = endpoint({ names: z.array(z.string()) }, ({ names }, { open }) =>
  open.overlay.journal?.forget(names),
);

export const setUpGitMerging = endpoint({}, (_input, { open }) => registerMergeDriver(open.project.folder));
