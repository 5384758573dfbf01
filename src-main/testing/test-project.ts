import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { run } from "node:test";
import { pathToFileURL } from "node:url";
import { messageOf, type Problem } from "../../engine/core/problem.ts";
import { type Bundle, bundleGame } from "../build/bundle.ts";
import { isTestFile, planBuild, refuseErrors } from "../build/plan.ts";
import type { Library } from "../library/library.ts";
import { INSTALLATION } from "../project/installation.ts";
import type { Overlay } from "../project/overlay.ts";
import type { TestJob } from "./test-file.ts";

export interface TestOptions {
  /** Runs only the files whose paths contain this. */
  only?: string;
  /** Seconds after which a file is stopped. */
  timeout?: number;
  /** Unsaved work to test with. */
  overlay?: Overlay;
  /** Keeps the project's code from files, programs and the network. */
  isConfined?: boolean;
}

export interface TestResult {
  path: string;
  name: string;
  status: "passed" | "failed";
  problem?: Problem;
  /** The last lines that a failed test logged. */
  logs: string[];
}

export interface TestReport {
  tests: TestResult[];
  problems: Problem[];
}

const WORKER = pathToFileURL(join(INSTALLATION, "dist", "main", "test-file.js")).href;

/** `stub` is a file that runs the tests of `path`. */
async function resultsOf(stub: string, path: string, timeout: number, { locate }: Bundle): Promise<TestResult[]> {
  const results: TestResult[] = [];
  for await (const { type, data } of run({ files: [stub], timeout: timeout * 1000 })) {
    const last = results.at(-1);
    // The runner's own summary comes as diagnostics too, but from no file.
    if (type === "test:diagnostic" && data.file && last?.problem) last.logs.push(data.message);
    if (type === "test:pass") results.push({ path, name: data.name, status: "passed", logs: [] });
    if (type !== "test:fail") continue;
    const { cause = data.details.error, failureType } = data.details.error as { cause?: Error; failureType?: string };
    const name = basename(data.name) === basename(stub) ? "runs to its end" : data.name;
    const isLate = failureType === "testTimeoutFailure";
    const message = `${name}: ${isLate ? `Stopped after ${timeout} s. Is a script stuck in a loop?` : messageOf(cause)}`;
    const problem = locate({ severity: "error", path, message, stack: cause?.stack });
    results.push({ path, name, status: "failed", problem, logs: [] });
  }
  return results;
}

/**
 * Runs every `NAME.test.ts` and `.replay` under `assets/` on Node's test runner, each file in a process of its own.
 * Throws a `ProblemsError` if the project cannot be built.
 */
export async function testProject(
  library: Library,
  { only = "", timeout = 120, overlay, isConfined }: TestOptions = {},
): Promise<TestReport> {
  await library.refresh();
  const files = overlay ? await library.filesUnder(overlay) : library.files;
  const chosen = files.filter(({ path, kind }) => (isTestFile(path) || kind === "replay") && path.includes(only));
  refuseErrors(chosen.flatMap(({ problems }) => problems));
  const paths = chosen.map(({ path }) => path).sort();
  const plan = await planBuild(library, { overlay, also: paths.map((asset) => ({ asset })) });
  refuseErrors(plan.problems);
  const bundle = await bundleGame(library.project, plan, "headless");
  const folder = await mkdtemp(join(tmpdir(), "diorama-test-"));
  try {
    const job: TestJob = { code: bundle.code, manifest: plan.manifest, files: join(folder, "files"), isConfined };
    const jobFile = join(folder, "job.json");
    await writeFile(jobFile, JSON.stringify(job));
    await mkdir(job.files);
    for (const { file, kind } of plan.manifest.assets) {
      if (file && kind !== "sound") await writeFile(join(job.files, file), await library.cache.readPayload(file));
    }
    const tests: TestResult[] = [];
    for (const [at, path] of paths.entries()) {
      const stub = join(folder, `file-${at}.mjs`);
      const [worker, ...values] = [WORKER, jobFile, path].map((text) => JSON.stringify(text));
      await writeFile(stub, `import { runTestFile } from ${worker};\nawait runTestFile(${values});\n`);
      tests.push(...(await resultsOf(stub, path, timeout, bundle)));
    }
    return { tests, problems: [...plan.problems, ...tests.flatMap(({ problem }) => problem ?? [])] };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
