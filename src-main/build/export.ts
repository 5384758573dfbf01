import { readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Problem } from "../../engine/core/problem.ts";
import type { Library } from "../library/library.ts";
import { hashOf, isInside, realPathOf, unlessMissing, writeAtomically } from "../project/files.ts";
import { bundleGame } from "./bundle.ts";
import { GENERATOR, renderPage } from "./page.ts";
import { planBuild, refuseErrors } from "./plan.ts";
import type { ExportTarget } from "./targets.ts";

export interface ExportResult {
  /** The file to open. */
  page: string;
  bytes: number;
  problems: Problem[];
}

/** The page of the previous export, if there is one. Throws if another file is in its place. */
async function previousPage(page: string): Promise<string | undefined> {
  const text = await unlessMissing(readFile(page, "utf8"));
  if (text !== undefined && !text.includes(GENERATOR)) {
    throw new Error(`${page} exists and was not made by Diorama. Choose another place, or remove it first.`);
  }
  return text;
}

/** Builds the saved project. Until the last write, which is atomic, the previous export stays whole. */
export async function exportGame(library: Library, target: ExportTarget, out: string): Promise<ExportResult> {
  const { project, cache } = library;
  const page = target === "web" ? resolve(out, "index.html") : resolve(out);
  if (isInside(project.assetsFolder, await realPathOf(page))) throw new Error("Export to a place outside assets/.");
  const previous = await previousPage(page);
  const plan = await planBuild(library);
  refuseErrors(plan.problems);
  const { code } = await bundleGame(project, plan, "export");
  const files = new Map<string, Uint8Array>();
  for (const { file } of plan.manifest.assets) if (file) files.set(file, await cache.readPayload(file));

  if (target === "html") {
    const text = renderPage(plan.manifest, { code, files });
    await writeAtomically(page, text);
    return { page, bytes: Buffer.byteLength(text), problems: plan.problems };
  }
  const src = `${hashOf(code)}.js`;
  files.set(src, Buffer.from(code)).set("index.html", Buffer.from(renderPage(plan.manifest, { src })));
  for (const [name, bytes] of files) await writeAtomically(join(out, name), bytes);
  for (const [, name] of previous?.matchAll(/(?:"file":|src=)"([\da-f]{24}\.\w+)"/g) ?? []) {
    if (!files.has(name)) await rm(join(out, name), { force: true });
  }
  return { page, bytes: [...files.values()].reduce((sum, { length }) => sum + length, 0), problems: plan.problems };
}
