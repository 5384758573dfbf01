import * as components from "../../../engine/components.ts";
import type { Fields } from "../../../engine/core/field.ts";
import type { Problem } from "../../../engine/core/problem.ts";
import type { Plain } from "../../../engine/core/values.ts";
import { checkConflicts, checkEntities, checkValues, type Report } from "../../../engine/document/check.ts";
import type { EntitySet } from "../../../engine/document/entity-record.ts";
import { entityFormatOf, isXml, lineFinderOf } from "../../../engine/document/format-of.ts";
import { parseVersioned } from "../../../engine/document/version.ts";
import { materialFields } from "../../../engine/render/material-file.ts";
import { packScene } from "../../../engine/scene/packed-scene.ts";
import { decodeText, hashOf } from "../../project/files.ts";
import type { Importer, ImportJob, ImportResult } from "../importer.ts";
import { componentsIn, referencesIn } from "../uses.ts";
import { projectComponents } from "./project-components.ts";

/** A fault that every entity of a large scene shares would otherwise bury all others. */
const MAX_PROBLEMS = 100;

export function problemsOf(path: string, text: string, check: (report: Report) => void): Problem[] {
  const found: Record<Problem["severity"], Problem[]> = { error: [], warning: [] };
  const lineOf = lineFinderOf(path, text);
  check((severity, at, message) => {
    if (found[severity].length < MAX_PROBLEMS) found[severity].push({ severity, path, line: lineOf(at), message });
  });
  return [...found.error, ...found.warning];
}

/** Reads a file that is one object of described fields. */
export function readFieldsFile(path: string, text: string, fields: Fields): { data: Plain; problems: Problem[] } {
  const { version: _version, $schema: _schema, conflicts, ...data } = parseVersioned(path, text);
  const problems = problemsOf(path, text, (report) => {
    checkConflicts({ conflicts }, report);
    checkValues(fields, data, [], report);
  });
  return { data, problems };
}

async function readEntities(job: ImportJob): Promise<ImportResult> {
  const { path, bytes } = job;
  const text = decodeText(bytes);
  const { header, records } = entityFormatOf(path).parse(path, text);
  const data = { entities: Object.fromEntries(records) };
  const builtins = Object.values(components);
  const names = componentsIn(records.values());
  const own = await projectComponents(
    names.filter((name) => builtins.every((type) => type.name !== name)),
    job,
  );
  return {
    data,
    uses: [...referencesIn(data), ...own.uses],
    components: names,
    info: { entities: records.size },
    problems: problemsOf(path, text, (report) => {
      checkConflicts(header, report);
      checkEntities(records, [...builtins, ...own.types], report, isXml(path) ? "error" : "warning");
    }),
  };
}

/** What is valid depends on the components, so their descriptions are part of the version. */
const ENTITIES_VERSION = `5 ${hashOf(JSON.stringify(Object.values(components).map(({ name, fields }) => [name, fields])))}`;

export const prefabImporter: Importer = {
  extensions: ["prefab", "prefab.xml"],
  kind: "prefab",
  version: ENTITIES_VERSION,
  run: readEntities,
};

export const sceneImporter: Importer = {
  extensions: ["scene", "scene.xml"],
  kind: "scene",
  version: ENTITIES_VERSION,
  async run(job) {
    // A scene can be large and is needed only while it loads, so it is a file of its own.
    const { data, ...result } = await readEntities(job);
    const packed = packScene(new Map(Object.entries((data as EntitySet).entities)));
    return { ...result, payload: { bytes: packed, extension: "bin" } };
  },
};

export const materialImporter: Importer = {
  extensions: ["material"],
  kind: "material",
  version: 1,
  run: ({ path, bytes }) => readFieldsFile(path, decodeText(bytes), materialFields),
};
