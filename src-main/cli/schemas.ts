import { existsSync } from "node:fs";
import { join } from "node:path";
import { componentTypesOf } from "../check/targets.ts";
import { catalogOf } from "../library/catalog.ts";
import { Library } from "../library/library.ts";
import { writeOutsideFiles } from "../project/outside-files.ts";
import { Project } from "../project/project.ts";
import { writeSchemas } from "../reference/write-schemas.ts";
import type { Outcome } from "./report.ts";

/** A project's schemas know its own components too. */
export async function schemas(folder: string): Promise<Outcome> {
  if (existsSync(join(folder, "diorama.json"))) {
    const library = new Library(await Project.open(folder));
    await library.refresh();
    await writeOutsideFiles(folder, componentTypesOf(catalogOf(library.files)));
  } else await writeSchemas(folder);
  return { text: `Wrote ${join(folder, "schemas")}` };
}
