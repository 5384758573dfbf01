import { resolve } from "node:path";
import type { Problem } from "../../engine/core/problem.ts";
import { runningValues } from "../../engine/core/values.ts";
import { projectFields } from "../../engine/settings.ts";
import type { Library } from "../library/library.ts";
import { isInside, realPathOf } from "../project/files.ts";
import type { Overlay } from "../project/overlay.ts";
import { bundleGame } from "./bundle.ts";
import { renderIcon } from "./icon.ts";
import { writeDesktopApp } from "./outputs/desktop.ts";
import type { Build, Output, Written } from "./outputs/output.ts";
import { writeArchive, writeFolder, writeOneFile } from "./outputs/web.ts";
import { planBuild, refuseErrors } from "./plan.ts";
import { type BuildPart, partsOf } from "./report.ts";
import type { ExportOptions, ExportTarget } from "./targets.ts";

export interface ExportResult extends Written {
  parts: BuildPart[];
  problems: Problem[];
}

export interface ExportProgress {
  /** From 0 to 1. */
  done: number;
  step: string;
}

const OUTPUTS: Record<ExportTarget, Output> = {
  web: writeFolder,
  html: writeOneFile,
  zip: writeArchive,
  desktop: writeDesktopApp,
};

const FAVICON_SIDE = 64;

/** Builds the saved project, under `overlay` if there is one. If it throws, the previous export is whole. */
export async function exportGame(
  library: Library,
  { overlay, ...options }: ExportOptions & { overlay?: Overlay },
  onProgress: (progress: ExportProgress) => void = () => {},
): Promise<{ result: ExportResult; build: Build }> {
  const { project, cache } = library;
  const out = await realPathOf(resolve(options.out));
  if ([project.assetsFolder, resolve(project.folder, "library")].some((folder) => isInside(folder, out))) {
    throw new Error("Export to a place outside the project's assets/ and library/.");
  }
  onProgress({ done: 0, step: "Checking assets" });
  const plan = await planBuild(library, { overlay });
  refuseErrors(plan.problems);
  onProgress({ done: 0.3, step: "Bundling code" });
  const bundle = await bundleGame(project, plan, "export");
  const { manifest } = plan;
  const files = new Map<string, Uint8Array>();
  for (const { file } of manifest.assets) if (file && !files.has(file)) files.set(file, await cache.readPayload(file));
  const iconOf = (side: number): Promise<Buffer> => renderIcon(cache, plan.icon, side);
  const preload = Object.fromEntries(plan.firstFiles.map((file) => [file, files.get(file)?.length ?? 0]));
  const build: Build = {
    title: runningValues(projectFields, manifest.settings).title,
    manifest: { ...manifest, preload },
    code: bundle.code,
    files,
    iconOf,
    favicon: plan.icon && (await iconOf(FAVICON_SIDE)),
  };
  onProgress({ done: 0.6, step: options.target === "desktop" ? "Packaging with Electron" : "Writing files" });
  const written = await OUTPUTS[options.target](build, { ...options, out });
  return { result: { ...written, parts: partsOf(project, plan, bundle, files), problems: plan.problems }, build };
}
