import * as components from "../../../engine/components.ts";
import { checkConflicts, checkEntities } from "../../../engine/document/check.ts";
import type { EntitySet } from "../../../engine/document/entity-record.ts";
import { entityFormatOf, isXml } from "../../../engine/document/format-of.ts";
import { packScene } from "../../../engine/scene/packed-scene.ts";
import { decodeText, hashOf } from "../../project/files.ts";
import type { Importer, ImportJob, ImportResult } from "../importer.ts";
import { componentsIn, referencesIn } from "../uses.ts";
import { problemsOf } from "./documents.ts";
import { projectComponents } from "./project-components.ts";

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
