import { formatProblem, isError } from "../../../engine/core/problem.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { assetName, refreshAssets, useAssets } from "../../state/assets.ts";
import { documentAt } from "../../state/documents.ts";
import { notify } from "../../state/messages.ts";
import { checkProgram } from "../../state/shaders.ts";

/** Saves a program with its objects and includes, and has the library store it linked. Refuses if it does not link. */
export async function linkAndSave(program: LibraryEntry): Promise<void> {
  const { path } = program;
  const { problems = [], sources = [] } = (await checkProgram(program)) ?? {};
  let error = problems.find(isError);
  if (!error) {
    for (const source of [...sources, path]) await documentAt(source)?.save();
    await refreshAssets([path]);
    error = useAssets.getState().files.get(path)?.problems.find(isError);
  }
  if (error) notify(`${assetName(path)} does not link. ${formatProblem(error)}`, "error");
  else notify(`Linked and saved ${assetName(path)}`);
}
