import { type Problem, toProblem } from "../../engine/core/problem.ts";
import { SETTINGS_PATH } from "../../engine/settings.ts";
import { bundleGame } from "../build/bundle.ts";
import { planBuild } from "../build/plan.ts";
import { ProblemsError } from "../build/problems-error.ts";
import { brokenReferences } from "../library/broken-references.ts";
import { catalogOf } from "../library/catalog.ts";
import type { Library } from "../library/library.ts";
import { Overlay } from "../project/overlay.ts";
import { distinct } from "./distinct.ts";
import { checkTargets } from "./targets.ts";
import { typeErrors } from "./type-errors.ts";

/** Builds everything, reached or not, which finds prefab cycles and imports that lead nowhere. */
async function checkBuild(library: Library, overlay?: Overlay): Promise<readonly Problem[]> {
  const found: Problem[] = [];
  try {
    const plan = await planBuild(library, { everything: true, overlay });
    found.push(...plan.problems);
    await bundleGame(library.project, plan, "headless");
    return found;
  } catch (error) {
    return [...found, ...(error instanceof ProblemsError ? error.problems : [toProblem(error, SETTINGS_PATH)])];
  }
}

/** All that is wrong with an imported project, by file and line. It runs none of the project's code. */
export async function checkProject(library: Library, unsaved?: Overlay): Promise<Problem[]> {
  const overlay = unsaved ?? new Overlay(library.project);
  const files = await library.filesUnder(overlay);
  const catalog = catalogOf(files);
  const problems = [...library.orphans];
  for (const file of files) {
    problems.push(...file.problems, ...(await brokenReferences(file, catalog, (path) => overlay.read(path))));
  }
  problems.push(...(await checkTargets(files, overlay, catalog)), ...(await checkBuild(library, unsaved)));
  // An import that leads nowhere is a type error too.
  const placeOf = ({ path, line }: Problem): string => `${path}:${line}`;
  const faulty = new Set(problems.map(placeOf));
  for (const problem of await typeErrors(library.project, files, overlay)) {
    if (!faulty.has(placeOf(problem))) problems.push(problem);
  }
  return distinct(problems).sort((a, b) => a.path.localeCompare(b.path) || (a.line ?? 0) - (b.line ?? 0));
}
