// What `diorama mcp` asks of a running editor.

import { z } from "zod";
import { decodeText } from "../../project/files.ts";
import { unsavedWork } from "../../project/journal.ts";
import { endpoint } from "../endpoint.ts";

/**
 * Has the page take a step, if one is given. Returns the text that each unsaved file would have, or nothing if no page
 * shows this project.
 */
export const syncWithPage = endpoint(
  { folder: z.string(), step: z.object({ label: z.string(), files: z.array(unsavedWork) }).optional() },
  async ({ folder, step }, { current, events, pageRequests }) => {
    if (current?.project.folder !== folder || events.size === 0) return undefined;
    const { project, overlay } = current;
    for (const { path } of step?.files ?? []) await project.locate(path);
    if (!(await pageRequests.ask(step))) return undefined;
    const unsaved: { path: string; text: string }[] = [];
    for (const path of overlay.paths)
      unsaved.push({ path, text: decodeText((await overlay.read(path)) as Uint8Array) });
    return unsaved;
  },
);

export const answerRequest = endpoint(
  { id: z.int(), error: z.string().optional() },
  ({ id, error }, { pageRequests }) => pageRequests.answer(id, error),
);
