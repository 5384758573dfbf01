import type { Problem } from "../../engine/core/problem.ts";
import { FileError, messageOf } from "../../engine/core/problem.ts";
import type { Plain } from "../../engine/core/values.ts";
import { checkEntities, checkValues, type Report } from "../../engine/document/check.ts";
import { withChange } from "../../engine/document/contents.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import { formatOf } from "../../engine/document/format-of.ts";
import { type Contents, WHOLE } from "../../engine/document/formats.ts";
import { trailTo } from "../../engine/document/prefab-edits.ts";
import { Draft, type Records } from "../../engine/document/records.ts";
import { forEachAssetRef, mapAssetRefs } from "../../engine/document/references.ts";
import { projectFields, SETTINGS_PATH } from "../../engine/settings.ts";
import { ProblemsError } from "../build/problems-error.ts";
import { checkMembers, checkRecords, componentTypesOf } from "../check/targets.ts";
import { OBJECT_FORMATS } from "../reference/formats.ts";
import { type Edit, EntityEditor, setValues } from "./edits.ts";
import { hasRecords, projectPath, type Rewrite, requireText, startScenePath, type View } from "./workspace.ts";

/** What the importers and `diorama check` would say of a document, each with its place. */
function faultsOf({ catalog }: View, path: string, { records }: Contents<unknown>): Set<string> {
  const faults = new Set<string>();
  const report: Report = (_severity, at, message) => faults.add(`${at.join(".")}: ${message}`);
  let json: unknown;
  if (formatOf(path).hasEntities) {
    const entities = records as Records<EntityRecord>;
    const own = catalog.find(path);
    json = { entities: Object.fromEntries(entities) };
    checkEntities(entities, componentTypesOf(catalog), report);
    checkRecords(entities, catalog, report);
    for (const [id, { prefab }] of own?.kind === "prefab" ? entities : []) {
      if (prefab && trailTo(catalog, prefab, own?.id ?? ""))
        report("error", ["entities", id], "A prefab cannot contain itself.");
    }
  } else {
    const { version: _version, $schema: _schema, ...values } = records.get(WHOLE) as Plain;
    const fields = path === SETTINGS_PATH ? projectFields : OBJECT_FORMATS[path.replace(/^.*\./, "").toLowerCase()];
    json = values;
    if (fields) checkValues(fields, values, [], report);
    checkMembers(fields, values, [], { catalog, report });
  }
  forEachAssetRef(
    json,
    (ref, at) => catalog.find(ref) || report("error", at, `There is no ${ref.path ?? ref.asset} under assets/.`),
  );
  return faults;
}

/** Works out what a batch would write. Throws if an edit cannot be made, or would add a fault to its file. */
export async function planBatch(
  view: View,
  edits: readonly Edit[],
): Promise<{ rewrites: Rewrite[]; ids: (string | null)[] }> {
  const { catalog } = view;
  const startScene = edits.some(({ path }) => path === undefined) ? await startScenePath(view) : "";
  const pathOf = ({ path }: Edit): string => (path === undefined ? startScene : projectPath(path));
  const ids: (string | null)[] = edits.map(() => null);
  const rewrites: Rewrite[] = [];
  const problems: Problem[] = [];
  for (const path of new Set(edits.map(pathOf))) {
    const before = await requireText(view, path);
    if (!hasRecords(path)) throw new FileError(path, "This is no scene or other document. Use write_files.");
    const format = formatOf(path);
    const contents = format.parse(path, before);
    const draft = new Draft(contents.records);
    const editor =
      format.hasEntities &&
      new EntityEditor(draft as never, contents.records.keys(), catalog, componentTypesOf(catalog));
    for (const [at, given] of edits.entries()) {
      if (pathOf(given) !== path) continue;
      // By id, so that they follow a file that is moved.
      const edit = mapAssetRefs(given, (ref) => {
        const entry = catalog.find(ref);
        return entry && entry.id !== entry.path ? { asset: entry.id, path: entry.path } : ref;
      });
      try {
        if (edit.op !== "set" && editor) ids[at] = editor.apply(edit);
        else if (edit.op === "set" && !editor) setValues(draft as never, edit.values);
        else throw new Error('Scenes and prefabs take "add", "update" and "remove". Other files take "set".');
      } catch (error) {
        throw new FileError(path, `Edit ${at + 1}: ${messageOf(error)}`);
      }
    }
    if (draft.change.length === 0) continue;
    const after = format.print(withChange(contents, draft.change));
    const known = faultsOf(view, path, contents);
    for (const message of faultsOf(view, path, format.parse(path, after))) {
      if (!known.has(message)) problems.push({ severity: "error", path, message });
    }
    rewrites.push({ path, before, after });
  }
  if (problems.length > 0) throw new ProblemsError(problems);
  return { rewrites, ids };
}
