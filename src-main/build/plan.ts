// Works out what a build holds: the assets that its scene reaches, and the components and scripts that they name.

import type { AssetEntry, AssetRef } from "../../engine/core/assets.ts";
import { isError, type Problem, toProblem } from "../../engine/core/problem.ts";
import { runningValues } from "../../engine/core/values.ts";
import { isConflictProblem } from "../../engine/document/conflict.ts";
import { PrefabExpander } from "../../engine/document/prefab.ts";
import type { Manifest } from "../../engine/player/manifest.ts";
import { projectFields, SETTINGS_PATH } from "../../engine/settings.ts";
import { brokenReferences } from "../library/broken-references.ts";
import { readFieldsFile } from "../library/importers/documents.ts";
import { scriptInfoOf } from "../library/importers/script.ts";
import type { Library } from "../library/library.ts";
import type { LibraryEntry } from "../library/types.ts";
import { referencesIn } from "../library/uses.ts";
import { driverErrorsOf } from "../library/verdicts.ts";
import { decodeText } from "../project/files.ts";
import { Overlay } from "../project/overlay.ts";
import { type FeatureName, featuresFor } from "./features.ts";
import { importWhatIsReached } from "./needed-imports.ts";
import { ProblemsError } from "./problems-error.ts";
import { firstFilesOf } from "./reach.ts";

export interface BuildPlan {
  manifest: Manifest;
  /** The names of the components in use. */
  components: string[];
  scripts: Pick<LibraryEntry, "id" | "path">[];
  /** The scripts that define the project's own components. */
  componentScripts: Pick<LibraryEntry, "path">[];
  testFiles: string[];
  features: FeatureName[];
  /** By path, why each asset is in. */
  reasons: ReadonlyMap<string, string>;
  /** The files that the first scene needs. */
  firstFiles: string[];
  icon?: LibraryEntry;
  /** Of the files that the build reaches. */
  problems: Problem[];
  /** Reads a project file as the build sees it. */
  overlay: Overlay;
}

export interface PlanOptions {
  /** The start scene, if missing. */
  scene?: AssetRef;
  /** Unsaved work to build with. */
  overlay?: Overlay;
  /** Takes in these too, as tests and replays need. */
  also?: readonly AssetRef[];
  /** Takes in what the scene does not reach as well. */
  everything?: boolean;
}

export function isTestFile(path: string): boolean {
  return /\.test\.[jt]s$/.test(path);
}

/** Shader text and script fields serve the editor alone. */
function forPlayer({ id, kind, path, data, file }: LibraryEntry): AssetEntry[] {
  if (kind === "shader" || (id.startsWith("builtin/") && kind !== "program")) return [];
  return [kind === "script" ? { id, kind, path } : { id, kind, path, data, file }];
}

export async function planBuild(library: Library, options: PlanOptions = {}): Promise<BuildPlan> {
  const { overlay = new Overlay(library.project) } = options;
  await library.refreshDocuments();
  const settingsText = decodeText((await overlay.read(SETTINGS_PATH)) ?? new Uint8Array());
  const { data: settings, problems } = readFieldsFile(SETTINGS_PATH, settingsText, projectFields);
  const { startScene, include, icon } = runningValues(projectFields, settings);
  const wanted = options.scene ?? startScene;
  const isListed = (path: string): boolean =>
    options.everything || include.some((listed) => path === listed || path.startsWith(listed.replace(/\/?$/, "/")));
  const { files, catalog, reached } = await importWhatIsReached(library, overlay, {
    isListed,
    scene: wanted,
    named: referencesIn({ ...settings, startScene: null, icon: null }),
    also: options.also ?? [],
    icon,
  });

  const scene = catalog.find(wanted);
  if (scene?.kind !== "scene") {
    const name = wanted?.path ?? wanted?.asset;
    const message = name ? `There is no scene ${name}.` : 'Choose a "startScene" in the project settings.';
    const causes = files.find(({ path }) => path === name)?.problems ?? [];
    throw new ProblemsError([...causes, ...problems, { severity: "error", path: SETTINGS_PATH, message }]);
  }
  if (icon && !catalog.find(icon)) {
    problems.push({
      severity: "error",
      path: SETTINGS_PATH,
      message: `The icon ${icon.path ?? icon.asset} is missing.`,
    });
  }
  const entries = catalog.entries.filter((entry) => reached.has(entry));

  for (const file of files) {
    if (!file.assets.some((entry) => reached.has(entry))) {
      if (!options.overlay) problems.push(...file.problems.filter(isConflictProblem));
      continue;
    }
    problems.push(...file.problems, ...(await brokenReferences(file, catalog, (path) => overlay.read(path))));
  }
  problems.push(...(await driverErrorsOf(library.project, entries)));
  const expander = new PrefabExpander(catalog);
  for (const { id, path, kind } of entries) {
    try {
      if (kind === "prefab") expander.contents(id);
    } catch (error) {
      problems.push(toProblem(error, path));
    }
  }
  return {
    manifest: { settings, scene: { asset: scene.id }, assets: entries.flatMap(forPlayer) },
    components: [...new Set(entries.flatMap((entry) => entry.components ?? []))],
    scripts: entries.filter((entry) => scriptInfoOf(entry)?.fields),
    componentScripts: entries.filter((entry) => scriptInfoOf(entry)?.component),
    testFiles: entries.map(({ path }) => path).filter(isTestFile),
    features: featuresFor({ settings, entries }),
    reasons: new Map([...reached].map(([{ path }, reason]) => [path, reason])),
    firstFiles: firstFilesOf(catalog, scene),
    icon: catalog.find(icon),
    problems,
    overlay,
  };
}

export function refuseErrors(problems: readonly Problem[]): void {
  if (problems.some(isError)) throw new ProblemsError(problems);
}
