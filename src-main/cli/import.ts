import { isError } from "../../engine/core/problem.ts";
import { Library } from "../library/library.ts";
import { Project } from "../project/project.ts";
import { writeScriptTypes } from "../project/script-types.ts";
import type { Outcome } from "./report.ts";

const PROGRESS_MS = 1000;

async function imported(folder: string): Promise<Library> {
  const library = new Library(await Project.open(folder));
  const showing = setInterval(() => {
    if (library.progress) console.error(`Importing: ${library.progress.done} of ${library.progress.total}`);
  }, PROGRESS_MS);
  await library.refresh().finally(() => clearInterval(showing));
  return library;
}

function assetsOf({ files }: Library): { status: string }[] {
  return files.map(({ path, id, kind, status, info }) => ({ path, id, kind, status, info }));
}

export async function importProject(folder: string): Promise<Outcome> {
  const library = await imported(folder);
  await writeScriptTypes(library.project.folder);
  const assets = assetsOf(library);
  const count = (wanted: string): string => `${assets.filter(({ status }) => status === wanted).length} ${wanted}`;
  return {
    text: ["imported", "cached", "failed"].map(count).join(", "),
    json: { assets },
    problems: library.files.flatMap((file) => file.problems),
  };
}

export async function check(folder: string): Promise<Outcome> {
  const library = await imported(folder);
  const problems = await (await import("../check/check.ts")).checkProject(library);
  const errors = problems.filter(isError).length;
  return {
    text: `Checked ${library.files.length} files. Errors: ${errors}. Warnings: ${problems.length - errors}.`,
    json: { assets: assetsOf(library) },
    problems,
  };
}
