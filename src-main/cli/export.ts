import { exportGame } from "../build/export.ts";
import type { ExportTarget } from "../build/targets.ts";
import { Library } from "../library/library.ts";
import { Project } from "../project/project.ts";
import type { Outcome } from "./report.ts";

export async function exportProject(folder: string, options: { target: ExportTarget; out: string }): Promise<Outcome> {
  const { problems, ...json } = await exportGame(new Library(await Project.open(folder)), options.target, options.out);
  return { text: `Exported ${json.page} (${Math.ceil(json.bytes / 1024)} KB)`, json, problems };
}
