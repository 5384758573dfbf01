import { exportGame } from "../build/export.ts";
import type { ExportOptions } from "../build/targets.ts";
import { Library } from "../library/library.ts";
import { Project } from "../project/project.ts";
import type { Outcome } from "./report.ts";

const kilobytes = (bytes: number): string => `${(bytes / 1024).toFixed(1)} KB`;

export async function exportProject(folder: string, options: ExportOptions & { report?: boolean }): Promise<Outcome> {
  const library = new Library(await Project.open(folder));
  const { problems, ...json } = (await exportGame(library, options).finally(() => library.close())).result;
  const parts = options.report ? json.parts : [];
  const width = parts.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  const rows = parts.map(
    ({ name, bytes, reason }) => `${kilobytes(bytes).padStart(11)}  ${name.padEnd(width)}  ${reason}`,
  );
  return { text: [...rows, `Exported ${json.file} (${kilobytes(json.bytes)})`].join("\n"), json, problems };
}
