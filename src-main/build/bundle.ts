import { join, resolve } from "node:path";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { type BuildFailure, build } from "esbuild";
import * as components from "../../engine/components.ts";
import type { Problem } from "../../engine/core/problem.ts";
import { WRAPPER } from "../../engine/live/wrapped-code.ts";
import { physicsSettingsOf } from "../../engine/physics/settings.ts";
import { isInside } from "../project/files.ts";
import { ENGINE_FOLDER } from "../project/installation.ts";
import type { Project } from "../project/project.ts";
import { constantsPlugin } from "./constants-plugin.ts";
import { BUNDLE_NAME } from "./evaluate.ts";
import type { BuildPlan } from "./plan.ts";
import { withoutEnginePlugin } from "./play-bundle.ts";
import { ProblemsError } from "./problems-error.ts";
import { programsPlugin } from "./programs-plugin.ts";
import { assetPathOf, MATHS_MODULE, projectPlugin } from "./project-plugin.ts";
import { threePlugin } from "./three-plugin.ts";

/** `export` starts in a page. `play` is the project's code alone, as a `WrappedCode`.
 * `headless` evaluates to a global `game` that is a `HeadlessGame`. */
export type BundleKind = "export" | "play" | "headless";

export interface Bundle {
  code: string;
  /** For exports: each source file, relative to the project, with its share of the code and the files that it imports. */
  modules: { input: string; bytes: number; imports: string[] }[];
  /** For Play: the modules under `engine/` that it needs besides the entry points. */
  engineModules: string[];
  /** Gives a thrown error the file and line of the nearest project code in its stack. */
  locate(problem: Problem): Problem;
}

const START: Record<BundleKind, [imports: string, statement: string]> = {
  export: ['import { boot } from "./player/boot.ts";', "boot(code);"],
  play: ["", "export { code };"],
  headless: [
    `export { runHeadless } from "./player/headless.ts";
export { drive } from "./testing/drive.ts";
export { setHost } from "./testing/host.ts";
export { play } from "./testing/index.ts";`,
    "export { code, testFiles };",
  ],
};

function entryOf(project: Project, plan: BuildPlan, kind: BundleKind): string {
  const used = Object.entries(components).flatMap(([name, type]) =>
    // A live edit may add any component, and a replay repeats it.
    kind !== "export" || plan.components.includes(type.name) ? [name] : [],
  );
  const own = plan.componentScripts.map((_, at) => `component${at}`);
  const importDefault = (name: string, path: string): string =>
    `import ${name} from ${JSON.stringify(join(project.assetsFolder, path))};`;
  // Rapier is so large that even parsing it would slow every other build, so no list of features has it.
  const rigid = physicsSettingsOf(plan.manifest.settings).backend === "rigid" ? ["RigidPhysics"] : [];
  const testFiles = (kind === "headless" ? plan.testFiles : []).map(
    (path) => `${JSON.stringify(path)}: () => require(${JSON.stringify(join(project.assetsFolder, path))})`,
  );
  const [imports, start] = START[kind];
  return [
    imports,
    `import { ${used} } from "./components.ts";`,
    `import { ${plan.features} } from "./features.ts";`,
    ...rigid.map((name) => `import { ${name} } from "./physics/rigid/rigid.ts";`),
    ...plan.scripts.map(({ path }, at) => importDefault(`script${at}`, path)),
    ...plan.componentScripts.map(({ path }, at) => importDefault(own[at], path)),
    `const scripts = { ${plan.scripts.map(({ id }, at) => `${JSON.stringify(id)}: script${at}`)} };`,
    `const code = { components: [${[...used, ...own]}], features: [${[...plan.features, ...rigid]}], scripts };`,
    `const testFiles = { ${testFiles} };`,
    start,
  ].join("\n");
}

function locator(project: Project, sourceMap: string | undefined): Bundle["locate"] {
  let map: TraceMap | undefined;
  return ({ stack = "", ...problem }) => {
    for (const [, line, column] of stack.matchAll(/game\.js:(\d+):(\d+)/g)) {
      map ??= new TraceMap(sourceMap as string);
      const found = originalPositionFor(map, {
        line: Math.max(1, Number(line)),
        column: Math.max(0, Number(column) - 1),
      });
      const file = resolve(project.folder, decodeURIComponent(found.source ?? ""));
      if (found.line && isInside(project.assetsFolder, file)) {
        return { ...problem, path: assetPathOf(project, file), line: found.line };
      }
    }
    return problem;
  };
}

/** Joins the engine's features that the plan names with the project's scripts. Throws a `ProblemsError`. */
export async function bundleGame(project: Project, plan: BuildPlan, kind: BundleKind): Promise<Bundle> {
  const isPlay = kind === "play";
  const needed = new Set<string>();
  const { outputFiles, metafile } = await build({
    stdin: { contents: entryOf(project, plan, kind), resolveDir: ENGINE_FOLDER },
    absWorkingDir: project.folder,
    outfile: BUNDLE_NAME,
    write: false,
    metafile: kind === "export",
    bundle: true,
    format: isPlay ? "cjs" : "iife",
    ...(isPlay && { banner: { js: WRAPPER.before }, footer: { js: WRAPPER.after } }),
    globalName: kind === "headless" ? "game" : undefined,
    target: "es2022",
    minify: kind === "export",
    minifySyntax: !isPlay,
    legalComments: "eof",
    sourcemap: kind === "export" ? false : "external",
    sourcesContent: false,
    tsconfigRaw: {},
    logLevel: "silent",
    inject: [MATHS_MODULE],
    plugins: [
      ...(isPlay ? [withoutEnginePlugin(needed)] : [threePlugin(), programsPlugin(), constantsPlugin()]),
      projectPlugin(project, plan.overlay, isPlay),
    ],
  }).catch((failure: BuildFailure) => {
    if (!failure.errors) throw failure;
    throw new ProblemsError(
      failure.errors.map(({ text, location }) => ({
        severity: "error",
        path: location ? assetPathOf(project, resolve(project.folder, location.file)) : "",
        line: location?.line,
        message: text,
      })),
    );
  });
  const textOf = (extension: string): string | undefined =>
    outputFiles.find(({ path }) => path.endsWith(extension))?.text;
  const modules = Object.entries(metafile?.outputs[BUNDLE_NAME].inputs ?? {}).map(([input, { bytesInOutput }]) => ({
    input,
    bytes: bytesInOutput,
    imports: metafile?.inputs[input]?.imports.map(({ path }) => path) ?? [],
  }));
  return {
    code: textOf(".js") as string,
    modules,
    engineModules: [...needed],
    locate: locator(project, textOf(".map")),
  };
}
