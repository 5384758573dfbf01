// What a project holds for other editors and for AI assistants.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { ComponentType } from "../../engine/core/component.ts";
import { writeSchemas } from "../reference/write-schemas.ts";
import { writeAtomically } from "./files.ts";
import { INSTALLATION } from "./installation.ts";

/** The schemas are replaced. The other files are the user's once they exist. */
export async function writeOutsideFiles(folder: string, types?: readonly ComponentType[]): Promise<void> {
  const settings = await writeSchemas(folder, types);
  const files = {
    ".vscode/settings.json": `${JSON.stringify(settings, null, 2)}\n`,
    "AGENTS.md": await readFile(join(INSTALLATION, "assets", "project-agents.md")),
  };
  for (const [name, content] of Object.entries(files)) {
    if (!existsSync(join(folder, name))) await writeAtomically(join(folder, name), content);
  }
}
