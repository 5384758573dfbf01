import type { Problem } from "../../engine/core/problem.ts";
import { checkProject } from "../check/check.ts";
import { distinct } from "../check/distinct.ts";
import { compilePrograms } from "./compile-programs.ts";
import type { View } from "./workspace.ts";

/** Only a graphics driver finds every fault in a shader, and that takes a browser, so it is asked only when needed. */
export async function problemsIn(view: View, asksDriver: boolean): Promise<Problem[]> {
  const problems = await checkProject(view.library, view.overlay);
  return asksDriver ? distinct([...problems, ...(await compilePrograms(view))]) : problems;
}
