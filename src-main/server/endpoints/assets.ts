import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { importerFor } from "../../library/importers/index.ts";
import { isMedia } from "../../library/kinds.ts";
import * as operations from "../../library/operations.ts";
import { endpoint } from "../endpoint.ts";

/** A small project opens whole. A large one opens before its media are imported. */
const MEDIA_GRACE_MS = 1000;

const paths = z.array(z.string());
const transfers = z.array(z.object({ from: z.string(), to: z.string() }));

/** Answers once `waitFor`, by default everything, is imported. Later changes arrive as events. */
export const listAssets = endpoint(
  { waitFor: paths.or(z.literal("documents")).optional() },
  async ({ waitFor }, { open: { library } }) => {
    const listed = new Set(waitFor);
    if (waitFor === "documents") await Promise.race([library.refresh(), setTimeout(MEDIA_GRACE_MS)]);
    await library.refresh((path) => (waitFor === "documents" ? !isMedia(path) : !waitFor || listed.has(path)));
    const { files, folders, progress, revision } = library;
    return { files, folders, progress, revision };
  },
);

export const cancelImports = endpoint({}, (_input, { open }) => open.library.cancel());

export const resumeImports = endpoint({}, (_input, { open }) => open.library.resume());

export const moveAssets = endpoint({ moves: transfers }, ({ moves }, { open }) =>
  operations.moveAssets(open.project, moves),
);

export const copyAssets = endpoint({ copies: transfers }, ({ copies }, { open }) =>
  operations.copyAssets(open.project, copies),
);

export const makeFolder = endpoint({ path: z.string() }, ({ path }, { open }) =>
  operations.makeFolder(open.project, path),
);

async function trashWithoutHost(file: string): Promise<void> {
  await (await import("trash")).default(file, { glob: false });
}

export const trashAssets = endpoint({ paths }, (input, { open, host }) =>
  operations.trashAssets(open.project, input.paths, host?.trash ?? trashWithoutHost),
);

export const revealAsset = endpoint({ path: z.string() }, async ({ path }, { open, host }) => {
  const file = await operations.locateAsset(open.project, path);
  if (host) host.reveal(file);
  else await (await import("open")).default(dirname(file));
});

export const describeImportSettings = endpoint({ path: z.string() }, ({ path }) => importerFor(path).settings);

/** By path, the settings to change. `null` puts one back to its default. */
export const changeImportSettings = endpoint(
  { changes: z.record(z.string(), z.record(z.string(), z.unknown())) },
  ({ changes }, { open }) =>
    open.library.editSettings(Object.keys(changes), (settings, path) =>
      Object.fromEntries(Object.entries({ ...settings, ...changes[path] }).filter(([, value]) => value !== null)),
    ),
);
