import { Library } from "../library/library.ts";
import { Project } from "../project/project.ts";
import { type TestOptions, testProject } from "../testing/test-project.ts";
import type { Outcome } from "./report.ts";

export async function test(folder: string, options: TestOptions): Promise<Outcome> {
  const { tests, problems } = await testProject(new Library(await Project.open(folder)), options);
  if (tests.length === 0 && options.only) throw new Error(`No test or replay has "${options.only}" in its path.`);
  const lines = tests.flatMap(({ path, name, problem, logs }) => [
    `${problem ? "✗" : "✓"} ${path}: ${name}`,
    ...logs.map((text) => `    ${text}`),
  ]);
  const failed = tests.filter(({ problem }) => problem).length;
  const summary =
    tests.length > 0
      ? `${tests.length - failed} passed, ${failed} failed`
      : "There are no tests. Add a NAME.test.ts or a .replay under assets/.";
  return { text: [...lines, summary].join("\n"), json: { tests }, problems };
}
