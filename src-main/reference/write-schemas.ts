import { join } from "node:path";
import * as components from "../../engine/components.ts";
import type { ComponentType } from "../../engine/core/component.ts";
import { writeAtomically } from "../project/files.ts";
import { schemasFor } from "./schemas.ts";

/** Writes `schemas/NAME.schema.json` in a folder, and returns the settings that make VS Code use them. */
export async function writeSchemas(
  folder: string,
  types: readonly ComponentType[] = Object.values(components),
): Promise<object> {
  const schemas = Object.entries(schemasFor(types)).map(([pattern, schema]) => ({
    pattern,
    schema,
    url: `./schemas/${pattern.replace(/^\*\.|\.json$/g, "")}.schema.json`,
  }));
  await Promise.all(
    schemas.map(({ url, schema }) => writeAtomically(join(folder, url), `${JSON.stringify(schema)}\n`)),
  );
  return {
    "files.associations": Object.fromEntries(schemas.map(({ pattern }) => [pattern, "json"])),
    "json.schemas": schemas.map(({ pattern, url }) => ({ fileMatch: [pattern], url })),
  };
}
