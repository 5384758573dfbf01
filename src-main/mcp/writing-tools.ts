import { resolve } from "node:path";
import { z } from "zod";
import { FileError } from "../../engine/core/problem.ts";
import { formatOf } from "../../engine/document/format-of.ts";
import { exportGame } from "../build/export.ts";
import { isMedia } from "../library/kinds.ts";
import { isInside, realPathOf } from "../project/files.ts";
import { OutsideProjectError } from "../project/project.ts";
import { planBatch } from "./batch.ts";
import { editInput } from "./edits.ts";
import { problemsIn } from "./problems.ts";
import { jsonResult, pathInput, tool } from "./tool.ts";
import { hasRecords, projectPath, type Rewrite, textIn } from "./workspace.ts";

const label = z.string().min(1).max(200).describe('Names the undo step in the editor, as in "Add coins".');

export const edit = tool(
  {
    description:
      "Applies a batch of edits to scenes, prefabs, materials and settings: all of them, or none if any is invalid. " +
      'Values are as files store them: vectors are [x, y, z], colours "#rrggbb", assets {"asset": PATH} and entities ' +
      '{"entity": ID}. Returns the id of each edit\'s entity.',
  },
  { label, edits: z.array(editInput).min(1).max(10_000) },
  async ({ label, edits }, workspace) => {
    const view = await workspace.view();
    const { rewrites, ids } = await planBatch(view, edits);
    return jsonResult({ ids, wentTo: await workspace.commit(view, label, rewrites) });
  },
);

export const write_files = tool(
  {
    description:
      "Creates or replaces text files, all or none: scripts, tests, shaders, programs, materials, and scenes or prefabs " +
      "in JSON or XML. Then returns the project's problems, by file and line. Code with errors is still written.",
  },
  {
    label,
    files: z
      .array(z.strictObject({ path: pathInput, text: z.string() }))
      .min(1)
      .max(1000),
  },
  async ({ label, files }, workspace) => {
    const view = await workspace.view();
    const rewrites = new Map<string, Rewrite>();
    for (const { path: given, text } of files) {
      const path = projectPath(given);
      const rewrite = { path, before: await textIn(view, path), after: text };
      if (rewrites.has(path)) throw new FileError(path, "It is given twice.");
      if (isMedia(path) || /(^|\/)\.(?!\.\/)/.test(path)) {
        throw new FileError(path, "Only scripts, shaders, data and Diorama's own documents can be written.");
      }
      if (workspace.hasUsersWork(view, rewrite)) {
        throw new FileError(path, "The user has unsaved changes in it. Ask them to save, or for a document use edit.");
      }
      if (hasRecords(path)) formatOf(path).parse(path, text);
      rewrites.set(path, rewrite);
    }
    const wentTo = await workspace.commit(view, label, [...rewrites.values()]);
    const hasShaders = files.some(({ path }) => /\.(vert|frag|glsl|program)$/i.test(path));
    return jsonResult({
      written: [...rewrites.keys()],
      wentTo,
      problems: await problemsIn(await workspace.view(), hasShaders),
    });
  },
);

export const export_game = tool(
  { description: "Builds the game, with the editor's unsaved changes." },
  {
    target: z.enum(["html", "web", "zip"]).default("html").describe("html is one file, and web a folder."),
    out: z.string().min(1).describe('Relative to the project\'s folder, and inside it, as in "build/game.html".'),
  },
  async ({ target, out: given }, workspace) => {
    const { library, overlay } = await workspace.view();
    const out = await realPathOf(resolve(library.project.folder, given));
    if (!isInside(library.project.folder, out)) throw new OutsideProjectError(given);
    const { file, bytes, problems } = (await exportGame(library, { target, out, overlay })).result;
    return jsonResult({ file, bytes, problems });
  },
);
