import { Library } from "../library/library.ts";
import { Project } from "../project/project.ts";
import type { Outcome } from "./report.ts";

export async function importProject(folder: string): Promise<Outcome> {
  const library = new Library(await Project.open(folder));
  await library.refresh();
  const assets = library.files.map(({ path, id, kind, status, info }) => ({ path, id, kind, status, info }));
  const count = (wanted: string): string => `${assets.filter(({ status }) => status === wanted).length} ${wanted}`;
  return {
    text: ["imported", "cached", "failed"].map(count).join(", "),
    json: { assets },
    problems: library.files.flatMap((file) => file.problems),
  };
}
