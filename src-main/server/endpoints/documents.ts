import { z } from "zod";
import { registerMergeDriver } from "../../project/git.ts";
import { unsavedWork } from "../../project/journal.ts";
import { endpoint } from "../endpoint.ts";

/**
 * Lays unsaved work over a file, or with neither `text` nor `change` drops it. A `change` adds to earlier ones unless
 * `isWhole`. Returns false if there were none to add to, so that the page sends it all again.
 */
export const updateOverlay = endpoint(
  { ...unsavedWork.shape, isWhole: z.boolean().optional() },
  async ({ isWhole, ...work }, { open: { project, overlay } }) => {
    await project.locate(work.path);
    const isComplete = isWhole || !work.change || overlay.has(work.path);
    if (isWhole || !work.change) overlay.clear(work.path);
    if (work.change || work.text !== undefined) overlay.add(work);
    return isComplete;
  },
);

/** A page calls this as it starts. What earlier pages left unsaved is no longer shown by any, and is offered back. */
export const findUnsavedWork = endpoint({}, async (_input, { open: { overlay } }) => {
  await overlay.abandon();
  return (await overlay.journal?.abandoned()) ?? [];
});

export const forgetUnsavedWork = endpoint({ names: z.array(z.string()) }, ({ names }, { open }) =>
  open.overlay.journal?.forget(names),
);

export const setUpGitMerging = endpoint({}, (_input, { open }) => registerMergeDriver(open.project.folder));
