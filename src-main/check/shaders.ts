import type { Catalog } from "../../engine/core/assets.ts";
import { type Problem, toProblem } from "../../engine/core/problem.ts";
import type { Library } from "../library/library.ts";

/** A program's import checks its own objects. These are the ones that no program has yet. */
export async function checkLooseShaders({ files }: Library, catalog: Catalog): Promise<Problem[]> {
  const linked = new Set(files.flatMap(({ assets }) => assets[0]?.uses ?? []).map((ref) => catalog.find(ref)?.path));
  const textOf = (path: string): string | undefined => (catalog.find(path)?.data as { text?: string })?.text;
  const problems: Problem[] = [];
  for (const { path, status } of files) {
    const stage = /\.(vert|frag)$/i.exec(path)?.[1].toLowerCase();
    if (!stage || linked.has(path) || status === "failed") continue;
    const { checkSyntax } = await import("../../engine/shader/discover.ts");
    try {
      checkSyntax({ vertex: stage === "vert" ? [path] : [], fragment: stage === "frag" ? [path] : [] }, textOf);
    } catch (error) {
      problems.push(toProblem(error, path));
    }
  }
  return problems;
}
